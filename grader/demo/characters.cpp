#include "characters.hpp"

#include <fmt/format.h>

#include <map>

namespace fenkit::demo {

std::vector<Span> partsOf(std::string_view text, char separator) {
  std::vector<Span> parts;
  for (size_t start = 0; start <= text.size(); start = parts.back().end + 1) {
    parts.push_back({start, std::min(text.find(separator, start), text.size())});
  }
  return parts;
}

std::vector<Span> wordsOf(std::string_view text) {
  std::vector<Span> words = partsOf(text, ' ');
  std::erase_if(words, [](Span word) { return word.length() == 0; });
  return words;
}

size_t characterCount(std::string_view text) {
  const auto startsOne = [](char byte) { return (byte & 0xC0) != 0x80; };
  return static_cast<size_t>(std::count_if(text.begin(), text.end(), startsOne));
}

Span inCharacters(Span span, std::string_view text) {
  const auto place = [&](size_t at) {
    return characterCount(text.substr(0, at)) + at - std::min(at, text.size());
  };
  return {place(span.start), place(span.end)};
}

std::string withStandIns(std::string_view text) {
  static const Pattern unseen(R"((*UTF)[\p{C}\p{M}\p{Zl}\p{Zp}])");
  return unseen.replace(text, "\uFFFD");
}

std::string quote(std::string_view text) {
  const size_t kept = characterStart(text, 20);
  return fmt::format("'{}'{}", withStandIns(text.substr(0, kept)), kept < text.size() ? "..." : "");
}

std::string describe(std::string_view text) {
  static const std::map<int, std::string> names = {{'\t', "a tab"},
                                                   {'\n', "a line break"},
                                                   {'\r', "a line break"},
                                                   {0x00A0, "a no-break space"},
                                                   {0x00AD, "a soft hyphen"},
                                                   {0x200B, "a zero-width space"},
                                                   {0x2010, "a typographic hyphen"},
                                                   {0x2011, "a no-break hyphen"},
                                                   {0x2013, "an en dash"},
                                                   {0x2014, "an em dash"},
                                                   {0x2212, "a minus sign"},
                                                   {0xFFFD, "an unreadable character"}};
  const auto [code, size] = firstCharacter(text);
  const std::string_view character = text.substr(0, size);
  if (code >= ' ' && code <= '~') {
    return quote(character);
  }
  const std::string name = names.contains(code)                   ? names.at(code)
                           : withStandIns(character) != character ? "an invisible character"
                           : printable(character) != character    ? "a special space"
                                                                  : quote(character);
  return fmt::format("{} (U+{:04X})", name, code);
}

}  // namespace fenkit::demo
