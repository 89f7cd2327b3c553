#include "InvalidFenException.hpp"
using namespace std;

InvalidFenException::InvalidFenException(const string& t){ message=t; }
string InvalidFenException::getMessage() const{ return message; }
const char* InvalidFenException::what() const noexcept{ return message.c_str(); }
