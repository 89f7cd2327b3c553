// Text as code points, so that "the seventh character" means the same in a terminal and a page.
#ifndef FENKIT_DEMO_TEXT_HPP
#define FENKIT_DEMO_TEXT_HPP

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace demo {

using Text = std::u32string;
using TextView = std::u32string_view;

// The characters from `start` up to, and without, `end`.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::size_t length() const { return end - start; }
  TextView of(TextView text) const { return text.substr(start, length()); }
};

// Reads UTF-8 or, where `bytes` is not that, Windows-1252: Notepad's "ANSI".
Text decode(std::string_view bytes);
std::string toUtf8(TextView text);

// UTF-8 with one stand-in for each character that is invisible or could steer a terminal.
std::string printable(TextView text);

// The terminal columns that printable(text) takes.
std::size_t columns(TextView text);

// Printable, in quotes, and cut short if it is long.
std::string quote(TextView text);

// Names a character for a sentence: "'x'", "an en dash (U+2013)".
std::string describe(char32_t character);

bool isSpace(char32_t character);
bool isDash(char32_t character);
bool isInvisible(char32_t character);
bool isDigit(char32_t character);
bool isLetter(char32_t character);  // ASCII only.
bool contains(TextView text, char32_t character);
bool consistsOf(TextView text, TextView alphabet);

Text lowerCase(TextView text);  // ASCII only.
TextView trim(TextView text);

// The parts between separators, the empty ones too.
std::vector<Span> split(TextView text, char32_t separator);

// The parts between runs of spaces.
std::vector<Span> words(TextView text);

std::vector<std::string> lines(std::string_view text);

// "1 rank", "7 ranks".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace demo

#endif
