#pragma once

#include <stdexcept>
#include <string>

struct InvalidFenException : std::runtime_error {
  using std::runtime_error::runtime_error;
  std::string getMessage() const { return what(); }
};
