#include "InvalidFenException.hpp"

#include <string>

// Keeps `text` as the message.
InvalidFenException::InvalidFenException(const std::string& text) {
    this->message = text;
}

// Returns the message.
std::string InvalidFenException::getMessage() const {
    return this->message;
}

// Returns the message as a C string.
const char* InvalidFenException::what() const noexcept {
    return this->message.c_str();
}
