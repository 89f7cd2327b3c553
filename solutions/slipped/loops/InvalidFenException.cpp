#include "InvalidFenException.hpp"

#include <string>

InvalidFenException::InvalidFenException(const std::string& text)
{
	this->message = text;
}

std::string InvalidFenException::getMessage() const
{
	return message;
}

const char* InvalidFenException::what() const noexcept
{
	const char* chars = message.c_str();
	return chars;
}
