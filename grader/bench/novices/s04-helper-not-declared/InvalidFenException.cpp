#include "InvalidFenException.hpp"

#include <string>

// Keeps `text` as the message.
InvalidFenException::InvalidFenException(const std::string& text) {
  message = text;
}

// Returns the message.
std::string InvalidFenException::getMessage() const {
  return message;
}

// Returns the message as a C string.
const char* InvalidFenException::what() const noexcept {
  return message.c_str();
}
