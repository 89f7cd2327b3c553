// Small tools for testing a ChessGame. You may use them in my_tests.cpp.
#ifndef FEN_TEST_HELPERS_HPP
#define FEN_TEST_HELPERS_HPP

#include <gtest/gtest.h>

#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"

// The message that the constructor throws for `fen`, or "no error".
inline std::string errorFor(std::string fen) {
  try {
    ChessGame game(fen);
    return "no error";
  } catch (InvalidFenException& error) {
    return error.getMessage();
  }
}

// `text` without the spaces at its line ends, which the assignment forgives.
inline std::string tidy(const std::string& text) {
  std::string result;
  for (const char c : text) {
    while (c == '\n' && !result.empty() && (result.back() == ' ' || result.back() == '\r')) {
      result.pop_back();
    }
    result += c;
  }
  return result;
}

// What game.printBoard() prints to stdout.
inline std::string printedBy(ChessGame& game) {
  testing::internal::CaptureStdout();
  try {
    game.printBoard();
  } catch (...) {
    testing::internal::GetCapturedStdout();  // Or GoogleTest's own report would be captured too.
    throw;
  }
  return tidy(testing::internal::GetCapturedStdout());
}

#endif
