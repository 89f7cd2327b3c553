#include "colors.hpp"

bool isColor(const std::string& field) {
  return field == "w" || field == "b";
}
