#include "line_reader.hpp"

#include <string>

namespace demo {
namespace {

constexpr int kEnd = std::char_traits<char>::eof();
constexpr std::size_t kMostUnitsInCharacter = 4;

bool isHighSurrogate(char32_t unit) {
  return unit >= 0xD800 && unit <= 0xDBFF;
}

bool isLowSurrogate(char32_t unit) {
  return unit >= 0xDC00 && unit <= 0xDFFF;
}

Text decodeUtf16(TextView units) {
  Text text;
  for (std::size_t i = 0; i < units.size(); i++) {
    const char32_t unit = units[i];
    if (isHighSurrogate(unit) && i + 1 < units.size() && isLowSurrogate(units[i + 1])) {
      text += static_cast<char32_t>(0x10000 + ((unit - 0xD800) << 10) + (units[++i] - 0xDC00));
    } else {
      text += isHighSurrogate(unit) || isLowSurrogate(unit) ? U'\uFFFD' : unit;
    }
  }
  return text;
}

}  // namespace

std::optional<Line> LineReader::next() {
  if (lineNumber == 0) {
    detectEncoding();
  }
  while (isInLongLine) {
    isInLongLine = nextInLine() != kEnd;
  }
  Text units;
  for (int unit = nextInLine(); unit != kEnd; unit = nextInLine()) {
    units += static_cast<char32_t>(unit);
    if (units.size() > kLongestLine * kMostUnitsInCharacter) {
      isInLongLine = true;
      return Line{++lineNumber, {}, true};
    }
  }
  if (isAtEnd && units.empty()) {
    return std::nullopt;
  }
  const Text text = decodeUnits(units);
  const bool isTooLong = text.size() > kLongestLine;
  return Line{++lineNumber, isTooLong ? Text() : text, isTooLong};
}

// Without a byte order mark, UTF-16 shows in the zero half of its first character.
void LineReader::detectEncoding() {
  const int first = nextByte();
  const int second = nextByte();
  const bool hasLittleMark = first == 0xFF && second == 0xFE;
  const bool hasBigMark = first == 0xFE && second == 0xFF;
  if (hasLittleMark || (first > 0 && second == 0)) {
    encoding = Encoding::kUtf16LittleEndian;
  } else if (hasBigMark || (first == 0 && second > 0)) {
    encoding = Encoding::kUtf16BigEndian;
  }
  if (first == 0xEF && second == 0xBB) {
    // The mark goes here, since the rest of its line may turn out to be Windows-1252.
    if (const int third = nextByte(); third != 0xBF) {
      readAhead = {first, second, third};
    }
  } else if (!hasLittleMark && !hasBigMark) {
    readAhead = {first, second};
  }
}

int LineReader::nextByte() {
  if (!readAhead.empty()) {
    const int byte = readAhead.front();
    readAhead.pop_front();
    return byte;
  }
  // A terminal gives its end only once, and would wait if it were asked again.
  const int byte = isAtEnd ? kEnd : source.sbumpc();
  isAtEnd = byte == kEnd;
  return byte;
}

int LineReader::nextUnit() {
  const int first = nextByte();
  if (encoding == Encoding::kBytes || first == kEnd) {
    return first;
  }
  const int second = nextByte();
  if (second == kEnd) {
    return 0xFFFD;  // Half a unit: the file was cut.
  }
  return encoding == Encoding::kUtf16LittleEndian ? (second << 8) | first : (first << 8) | second;
}

// The next unit, or kEnd where the line or the input ends.
int LineReader::nextInLine() {
  int unit = nextUnit();
  if (unit == '\n' && isAfterReturn) {
    unit = nextUnit();
  }
  isAfterReturn = unit == '\r';
  return unit == '\r' || unit == '\n' ? kEnd : unit;
}

Text LineReader::decodeUnits(TextView units) const {
  return encoding == Encoding::kBytes ? decode(std::string(units.begin(), units.end()))
                                      : decodeUtf16(units);
}

}  // namespace demo
