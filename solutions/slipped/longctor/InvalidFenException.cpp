#include "InvalidFenException.hpp"

#include <string>
using namespace std;

// Keeps `text` as the message.
InvalidFenException::InvalidFenException(const string& text) {
  message = text;
}

// Returns the message.
string InvalidFenException::getMessage() const {
  return message;
}

// Returns the message as a C string.
const char* InvalidFenException::what() const noexcept {
  return message.c_str();
}
