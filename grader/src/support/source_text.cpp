#include "support/source_text.hpp"

#include <cctype>

#include "support/hash.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

size_t endAfter(std::string_view source, std::string_view closer, size_t from) {
  const size_t at = source.find(closer, from);
  return at == std::string_view::npos ? source.size() : at + closer.size();
}

size_t lineCommentEnd(std::string_view source, size_t at) {
  while (at < source.size() && (source[at] != '\n' || source[at - 1] == '\\')) {
    at++;
  }
  return at;
}

size_t literalEnd(std::string_view source, size_t start, std::string_view prefix) {
  if (source[start] == '"' && prefix.ends_with('R') && prefix.size() <= 3) {
    const size_t open = source.substr(start, 18).find('(');
    if (open != std::string_view::npos) {
      const std::string closer = ")" + std::string(source.substr(start + 1, open - 1)) + "\"";
      return endAfter(source, closer, start + open);
    }
  }
  size_t at = start + 1;
  while (at < source.size() && source[at] != source[start] && source[at] != '\n') {
    at += source[at] == '\\' ? 2U : 1U;
  }
  return std::min(at + 1, source.size());
}

// In a number, an apostrophe separates digits.
size_t wordEnd(std::string_view source, size_t at) {
  const bool isNumber = std::isdigit(static_cast<unsigned char>(source[at])) != 0;
  while (at < source.size() && (isWordCharacter(source[at]) || (isNumber && source[at] == '\''))) {
    at++;
  }
  return at;
}

std::string blanked(std::string_view source, bool literalsToo) {
  std::string result(source);
  const auto blank = [&](size_t from, size_t to) {
    for (; from < to; from++) {
      result[from] = result[from] == '\n' ? '\n' : ' ';
    }
  };
  std::string_view word;
  for (size_t at = 0, end = 0; at < source.size(); at = end) {
    const std::string_view prefix = std::exchange(word, {});
    const std::string_view two = source.substr(at, 2);
    end = at + 1;
    if (two == "//" || two == "/*") {
      end = two == "//" ? lineCommentEnd(source, at + 2) : endAfter(source, "*/", at + 2);
      blank(at, end);
    } else if (source[at] == '"' || source[at] == '\'') {
      end = literalEnd(source, at, prefix);
      blank(at + 1, literalsToo ? end - 1 : 0);
    } else if (isWordCharacter(source[at])) {
      end = wordEnd(source, at);
      word = source.substr(at, end - at);
    }
  }
  return result;
}

}  // namespace

std::string withoutComments(std::string_view source) {
  return blanked(source, false);
}

std::string withoutCommentsOrLiterals(std::string_view source) {
  return blanked(source, true);
}

std::string sourceFingerprint(std::string_view source) {
  std::string code = withoutComments(source);
  std::erase_if(code, [](char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; });
  return hashOf(code);
}

bool definesConstructor(std::string_view source, const std::string& className) {
  const std::string name = R"(\b\Q)" + className + R"(\E\b)";
  const std::string withBody =
      R"((?<![~\w]))" + name + R"(\s*(\((?:[^();{}]++|(?1))*\))\s*(?:noexcept\s*|try\s*)*[:{])";
  const std::string inherited =
      R"((?:class|struct)\s+)" + name + R"([^;{]*\{[^}]*\busing\s+[\w:]*?(\w+)::\2\s*;)";
  return contains(source, className) &&
         Pattern(withBody + "|" + inherited).foundIn(withoutCommentsOrLiterals(source));
}

bool definesClass(std::string_view source, const std::string& className) {
  return contains(source, className) &&
         Pattern(R"(\b(class|struct)\s++\Q)" + className + R"(\E\b[^;{()]*+\{)")
             .foundIn(withoutCommentsOrLiterals(source));
}

bool hidesItsIncludes(std::string_view code) {
  static const Pattern unusual(
      R"((?m)__has_include|incbin|%:|_Pragma|#\s*(import|include_next|embed)\b|)"
      R"(#\s*include(?![ \t]*["<])|#[ \t\w]*\\$|#[ \t]*$)");
  return !unusual.absentFrom(code);
}

std::optional<Include> includeOnLine(std::string_view line) {
  static const Pattern directive(R"re(^\s*#\s*include\s*(?:"([^"]+)"|<([^>]+)>))re");
  const std::optional<Strings> parts = contains(line, "#") ? directive.search(line) : std::nullopt;
  if (!parts) {
    return std::nullopt;
  }
  return Include{(*parts)[1] + (*parts)[2], !(*parts)[1].empty()};
}

std::string inCppString(const std::string& text) {
  static const Pattern special(R"([\\"]|(?<=\?)\?(?=[=/'()!<>-]))");  // The last avoids a trigraph.
  return special.replace(text, R"(\$0)");
}

}  // namespace fenkit
