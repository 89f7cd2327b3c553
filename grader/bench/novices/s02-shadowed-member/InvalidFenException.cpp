#include "InvalidFenException.hpp"

#include <string>
using namespace std;

InvalidFenException::InvalidFenException(const string& text)
{
    message = text;
}

string InvalidFenException::getMessage() const
{
    return message;
}

const char* InvalidFenException::what() const noexcept
{
    return message.c_str();
}
