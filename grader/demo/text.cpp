#include "text.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace demo {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';
constexpr char32_t kControlPictures = U'\u2400';
constexpr std::size_t kLongestQuote = 20;

constexpr std::array<std::pair<char32_t, std::string_view>, 15> kCharacterNames{{
    {U'\t', "a tab"},
    {U'\u00A0', "a no-break space"},
    {U'\u00AD', "a soft hyphen"},
    {U'\u2009', "a thin space"},
    {U'\u200B', "a zero-width space"},
    {U'\u200E', "a left-to-right mark"},
    {U'\u2010', "a typographic hyphen"},
    {U'\u2011', "a no-break hyphen"},
    {U'\u2012', "a figure dash"},
    {U'\u2013', "an en dash"},
    {U'\u2014', "an em dash"},
    {U'\u202F', "a narrow no-break space"},
    {U'\u2212', "a minus sign"},
    {U'\u3000', "an ideographic space"},
    {kReplacement, "an unreadable character"},
}};

utf8proc_category_t categoryOf(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

int widthOf(char32_t character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

char32_t standIn(char32_t character) {
  if (character < U' ') {
    return kControlPictures + character;
  }
  const bool hasGlyph = widthOf(character) > 0 && !isInvisible(character) &&
                        categoryOf(character) != UTF8PROC_CATEGORY_CN;
  return hasGlyph ? character : kReplacement;
}

Text decodeWindows1252(std::string_view bytes) {
  iconv_t converter = iconv_open("WCHAR_T", "WINDOWS-1252");
  const bool isOpen = reinterpret_cast<std::intptr_t>(converter) != -1;
  Text text;
  for (char byte : bytes) {
    char32_t character = static_cast<unsigned char>(byte);
    if (character > 0x7F) {
      character = kReplacement;
      char* in = &byte;
      char* out = reinterpret_cast<char*>(&character);
      std::size_t inSize = 1;
      std::size_t outSize = sizeof character;
      if (isOpen) {
        iconv(converter, &in, &inSize, &out, &outSize);
      }
    }
    text += character;
  }
  if (isOpen) {
    iconv_close(converter);
  }
  return text;
}

}  // namespace

Text decode(std::string_view bytes) {
  Text text;
  for (std::string_view rest = bytes; !rest.empty();) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                       static_cast<utf8proc_ssize_t>(rest.size()), &character);
    if (size <= 0) {
      return decodeWindows1252(bytes);
    }
    text += static_cast<char32_t>(character);
    rest.remove_prefix(static_cast<std::size_t>(size));
  }
  return text;
}

std::string toUtf8(TextView text) {
  std::string bytes;
  for (const char32_t character : text) {
    std::array<utf8proc_uint8_t, 4> unit{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), unit.data());
    bytes.append(reinterpret_cast<const char*>(unit.data()), static_cast<std::size_t>(size));
  }
  return bytes;
}

std::string printable(TextView text) {
  Text shown(text);
  std::transform(shown.begin(), shown.end(), shown.begin(), standIn);
  return toUtf8(shown);
}

std::size_t columns(TextView text) {
  std::size_t total = 0;
  for (const char32_t character : text) {
    total += static_cast<std::size_t>(widthOf(standIn(character)));
  }
  return total;
}

std::string quote(TextView text) {
  const char* const cut = text.size() > kLongestQuote ? "..." : "";
  return fmt::format("'{}'{}", printable(text.substr(0, kLongestQuote)), cut);
}

std::string describe(char32_t character) {
  std::string name = quote(Text(1, character));
  if (character >= U' ' && character <= U'~') {
    return name;
  }
  if (standIn(character) != character) {
    name = "an invisible character";
  } else if (isSpace(character)) {
    name = "a special space";
  }
  for (const auto& [known, knownName] : kCharacterNames) {
    if (known == character) {
      name = knownName;
    }
  }
  return fmt::format("{} (U+{:04X})", name, static_cast<std::uint32_t>(character));
}

bool isSpace(char32_t character) {
  return contains(U"\t\n\v\f\r\u2028\u2029", character) ||
         categoryOf(character) == UTF8PROC_CATEGORY_ZS;
}

bool isDash(char32_t character) {
  return character == U'\u2212' || categoryOf(character) == UTF8PROC_CATEGORY_PD;
}

bool isInvisible(char32_t character) {
  return categoryOf(character) == UTF8PROC_CATEGORY_CF;
}

bool isDigit(char32_t character) {
  return character >= U'0' && character <= U'9';
}

bool isLetter(char32_t character) {
  return (character >= U'a' && character <= U'z') || (character >= U'A' && character <= U'Z');
}

bool contains(TextView text, char32_t character) {
  return text.find(character) != TextView::npos;
}

bool consistsOf(TextView text, TextView alphabet) {
  return !text.empty() && text.find_first_not_of(alphabet) == TextView::npos;
}

Text lowerCase(TextView text) {
  Text lower(text);
  for (char32_t& character : lower) {
    if (character >= U'A' && character <= U'Z') {
      character += U'a' - U'A';
    }
  }
  return lower;
}

TextView trim(TextView text) {
  while (!text.empty() && isSpace(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && isSpace(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::vector<Span> split(TextView text, char32_t separator) {
  std::vector<Span> parts;
  for (std::size_t start = 0; start <= text.size(); start = parts.back().end + 1) {
    parts.push_back({start, std::min(text.find(separator, start), text.size())});
  }
  return parts;
}

std::vector<Span> words(TextView text) {
  std::vector<Span> found;
  for (const Span& part : split(text, U' ')) {
    if (part.length() > 0) {
      found.push_back(part);
    }
  }
  return found;
}

std::vector<std::string> lines(std::string_view text) {
  std::vector<std::string> found;
  for (std::size_t start = 0; start < text.size(); start += found.back().size() + 1) {
    found.emplace_back(text.substr(start, text.find('\n', start) - start));
  }
  return found;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace demo
