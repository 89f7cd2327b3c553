#include "InvalidFenException.hpp"
#include <string>
using namespace std;

/**
 * Constructor.
 * @param text the error message
 */
InvalidFenException::InvalidFenException(const string& text)
{
    this->message = text;
}

/**
 * @return the error message
 */
string InvalidFenException::getMessage() const
{
    return this->message;
}

/**
 * @return the error message as a C string
 */
const char* InvalidFenException::what() const noexcept
{
    return this->message.c_str();
}
