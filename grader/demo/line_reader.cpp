#include "line_reader.hpp"

#include <utility>

#include "paste.hpp"

namespace fenkit::demo {

std::optional<Line> LineReader::next() {
  if (lineNumber_ == 0) {
    readAhead(2);
    const std::string guess = decodeText(ahead_).encoding;
    encoding_ = guess.starts_with("UTF-16") ? guess : "";
  }
  while (isInLongLine_) {
    isInLongLine_ = !nextInLine().empty();
  }
  std::string bytes;
  for (std::string unit = nextInLine(); !unit.empty(); unit = nextInLine()) {
    bytes += unit;
    if (bytes.size() > (kLongestLine + 1) * 4) {
      isInLongLine_ = true;
      return Line{++lineNumber_, "", true};
    }
  }
  if (isAtEnd_ && bytes.empty()) {
    return std::nullopt;
  }
  if (!encoding_.empty()) {
    bytes = convertEncoding(bytes, encoding_.c_str(), "UTF-8").value_or("\uFFFD");
  }
  // The mark goes first, since the rest of its line may turn out to be Windows-1252.
  const std::string text = asText(replaceAll(bytes, "\uFEFF", ""));
  const bool isTooLong = characterCount(text) > kLongestLine;
  return Line{++lineNumber_, isTooLong ? "" : text, isTooLong};
}

// A terminal gives its end only once, and would wait if it were asked again.
void LineReader::readAhead(size_t bytes) {
  while (ahead_.size() < bytes && !isAtEnd_) {
    const int byte = input_.sbumpc();
    isAtEnd_ = byte == std::char_traits<char>::eof();
    ahead_.append(isAtEnd_ ? 0 : 1, static_cast<char>(byte));
  }
}

// The bytes of the next code unit, or none where the line or the input ends.
std::string LineReader::nextInLine() {
  const size_t size = encoding_.empty() ? 1 : 2;
  readAhead(size);
  const std::string unit = ahead_.substr(0, size);
  ahead_.erase(0, size);
  const auto is = [&](char control) {
    return unit == (encoding_.empty()         ? std::string{control}
                    : encoding_ == "UTF-16LE" ? std::string{control, '\0'}
                                              : std::string{'\0', control});
  };
  if (std::exchange(isAfterReturn_, is('\r')) && is('\n')) {
    return nextInLine();
  }
  return is('\r') || is('\n') ? "" : unit;
}

void forEachFenLine(std::streambuf& input, const std::function<void(const Line&)>& use) {
  static const Pattern blank(R"((*UTF)^[\s\p{Z}\p{Cf}]*(#|$))");
  static const Pattern tag(R"(^(\[\w+\s+"|"\s*\]))");
  static const Pattern firstMove(R"(^(\d+\.+\s*+[^\s/]*(\s|$)|[{;*]|1-0|0-1|1/2-))");
  static const Pattern lastMove(R"((^|\*|1-0|0-1|1/2-1/2)$)");
  enum { kInList, kInTags, kInMoves, kInComment } place = kInList;
  std::optional<Line> gameWithoutFen;
  LineReader reader(input);
  while (const std::optional<Line> line = reader.next()) {
    const std::string text = trim(line->text);
    if (place != kInComment && hasFenTag(text)) {
      gameWithoutFen.reset();
      place = kInTags;
      use(*line);
    } else if (place != kInComment && tag.foundIn(text)) {
      gameWithoutFen = std::exchange(place, kInTags) == kInTags ? gameWithoutFen : line;
    } else if (place == kInMoves || place == kInComment ||
               (place == kInTags && (line->isTooLong || firstMove.foundIn(text)))) {
      const size_t brace = text.find_last_of("{}");
      const bool isOpen = brace == std::string::npos ? place == kInComment : text[brace] == '{';
      place = isOpen ? kInComment : lastMove.foundIn(text) ? kInList : kInMoves;
    } else if (line->isTooLong || !blank.foundIn(text)) {
      place = kInList;
      use(*line);
    }
    if (gameWithoutFen && place != kInTags) {
      use(*std::exchange(gameWithoutFen, std::nullopt));
    }
  }
  if (gameWithoutFen) {
    use(*gameWithoutFen);
  }
}

}  // namespace fenkit::demo
