// Points at characters, and names them in a sentence. All text in the demo is valid UTF-8.
#pragma once

#include "support/pattern.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace fenkit::demo {

// The bytes from `start` up to, and without, `end`.
struct Span {
  size_t start = 0;
  size_t end = 0;

  size_t length() const { return end - start; }
  std::string_view of(std::string_view text) const { return text.substr(start, length()); }
};

// The parts between separators, the empty ones too; the parts between runs of spaces.
std::vector<Span> partsOf(std::string_view text, char separator);
std::vector<Span> wordsOf(std::string_view text);

inline std::string asText(std::string_view bytes) {
  return validUtf8(decodeText(bytes).text);
}

size_t characterCount(std::string_view text);
// `span` as JSON and the page count it. Each place past the end is one character.
Span inCharacters(Span span, std::string_view text);

// One stand-in for each character that cannot be shown, so that the others keep their places.
std::string withStandIns(std::string_view text);
// In quotes, and cut short if it is long.
std::string quote(std::string_view text);
// Names the first character of `text`: "'x'", "an en dash (U+2013)".
std::string describe(std::string_view text);

}  // namespace fenkit::demo
