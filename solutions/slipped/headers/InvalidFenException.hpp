#pragma once

#include <exception>
#include <string>

class InvalidFenException : public std::exception {
  private:
    std::string msg;

  public:
    InvalidFenException(std::string m) { msg = m; }
    std::string getMessage() const { return msg; }
    const char* what() const noexcept override { return msg.c_str(); }
};
