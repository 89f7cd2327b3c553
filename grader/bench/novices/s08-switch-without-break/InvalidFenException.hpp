#pragma once
#include <exception>
#include <string>
using namespace std;

class InvalidFenException : public exception {
private:
    string msg;

public:
    InvalidFenException(string m);
    string getMessage();
    const char* what() const noexcept;
};
