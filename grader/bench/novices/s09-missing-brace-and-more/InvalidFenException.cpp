#include "InvalidFenException.hpp"

#include <string>

InvalidFenException::InvalidFenException(const std::string& text) {
message = text;
}
std::string InvalidFenException::getMessage() const {
      return message;
}
const char* InvalidFenException::what() const noexcept {
  //return "";
    return message.c_str();
}
