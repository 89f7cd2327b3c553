// Reads a list of FENs as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends.
#pragma once

#include <functional>
#include <streambuf>

#include "reading.hpp"

namespace fenkit::demo {

struct Line {
  size_t number = 0;
  std::string text;
  bool isTooLong = false;  // Then `text` is empty.
};

class LineReader {
 public:
  explicit LineReader(std::streambuf& input) : input_(input) {}

  // The next line, or nothing at the end. It waits for no more input than that line, and reports
  // a line that is too long before reading the rest of it.
  std::optional<Line> next();

 private:
  void readAhead(size_t bytes);
  std::string nextInLine();

  std::streambuf& input_;
  std::string ahead_;
  std::string encoding_;  // A kind of UTF-16, or empty.
  size_t lineNumber_ = 0;
  bool isAfterReturn_ = false;
  bool isInLongLine_ = false;
  bool isAtEnd_ = false;
};

// Passes over blank lines, comments, and all of a PGN but its FEN tags. A game that has none is
// handed on by its first tag, so that it is not dropped without a word.
void forEachFenLine(std::streambuf& input, const std::function<void(const Line&)>& use);

}  // namespace fenkit::demo
