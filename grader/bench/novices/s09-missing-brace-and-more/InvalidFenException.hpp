#ifndef INVALID_FEN_EXCEPTION_HPP
#define INVALID_FEN_EXCEPTION_HPP

#include <exception>
#include <string>

// Thrown when a FEN is malformed.
class InvalidFenException : public std::exception {
 public:
  // Keeps `text` as the message.
  explicit InvalidFenException(const std::string& text);

  // Returns the message.
  std::string getMessage() const;

  // Returns the message as a C string. Every standard C++ exception has this method.
  const char* what() const noexcept override;

 private:
  std::string message;
};

#endif
