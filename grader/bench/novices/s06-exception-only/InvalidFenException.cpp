#include "InvalidFenException.hpp"

#include <string>

// Keeps `text` as the message.
InvalidFenException::InvalidFenException(const std::string& text) {
  // TODO(exception): Store `text` in the field `message`.
  message = text;
  (void)text;  // Delete this line: it only stops a warning that `text` is unused.
}

// Returns the message.
std::string InvalidFenException::getMessage() const {
  // TODO(exception): Return the message.
  return message;
}

// Returns the message as a C string.
const char* InvalidFenException::what() const noexcept {
  // TODO(exception): Return the message. A std::string gives its C string with c_str().
  return message.c_str();
}
