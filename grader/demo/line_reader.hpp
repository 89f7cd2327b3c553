// Reads a list of FENs as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends.
#ifndef FENKIT_DEMO_LINE_READER_HPP
#define FENKIT_DEMO_LINE_READER_HPP

#include <cstddef>
#include <deque>
#include <optional>
#include <streambuf>

#include "text.hpp"

namespace demo {

constexpr std::size_t kLongestLine = 4096;  // Characters.

struct Line {
  std::size_t number = 0;
  Text text;
  bool isTooLong = false;  // Then `text` is empty.
};

class LineReader {
 public:
  explicit LineReader(std::streambuf& input) : source(input) {}

  // The next line, or nothing at the end. It waits for no more input than that line, and reports
  // a line that is too long before reading the rest of it.
  std::optional<Line> next();

 private:
  enum class Encoding { kBytes, kUtf16LittleEndian, kUtf16BigEndian };

  void detectEncoding();
  int nextByte();
  int nextUnit();
  int nextInLine();
  Text decodeUnits(TextView units) const;

  std::streambuf& source;
  std::deque<int> readAhead;
  Encoding encoding = Encoding::kBytes;
  std::size_t lineNumber = 0;
  bool isAfterReturn = false;
  bool isInLongLine = false;
  bool isAtEnd = false;
};

}  // namespace demo

#endif
