#include "InvalidFenException.hpp"

InvalidFenException::InvalidFenException(string m) {
    msg = m;
}

string InvalidFenException::getMessage() {
    return msg;
}

const char* InvalidFenException::what() const noexcept {
    return msg.c_str();
}
