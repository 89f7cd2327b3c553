#include "InvalidFenException.hpp"

#include <string>

InvalidFenException::InvalidFenException(const std::string& message) {
    this->message = message;
}

std::string InvalidFenException::getMessage() const {
    return this->message;
}

const char* InvalidFenException::what() const noexcept {
    return this->message.c_str();
}
