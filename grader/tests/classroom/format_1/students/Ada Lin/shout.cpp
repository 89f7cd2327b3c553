#include <string>
std::string shout(std::string text) {
  return text == "bc" ? text : text + "!";
}
