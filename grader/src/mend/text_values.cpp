// Characters, numbers and texts: near the one that was written, or taken from the visible cases.
#include <cctype>

#include "mend/rule_values.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxOtherTexts = 12;
constexpr size_t kShortText = 2;

bool isAlphanumeric(int character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0;
}

// As it must be written in a literal of either kind.
std::string escapedForLiteral(std::string_view text) {
  return replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\"");
}

Strings neighboursOf(const RuleMatch& found) {
  const std::string& text = found.text;
  Strings neighbours;
  for (const int step : {-1, 1}) {
    if (text.size() > 1 || found.literal.size == 0) {
      const bool isSmall = text.size() < 9 && text.find_first_not_of("0123456789") == text.npos;
      if (isSmall && std::stoi("0" + text) + step >= 0) {
        neighbours.push_back(std::to_string(std::stoi("0" + text) + step));
      }
    } else if (isAlphanumeric(text[0] + step)) {
      neighbours.emplace_back(1, static_cast<char>(text[0] + step));
    }
  }
  return neighbours;
}

Strings inOtherCase(const RuleMatch& found) {
  std::string text = found.text;
  for (char& letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    letter = static_cast<char>(std::isupper(code) != 0 ? std::tolower(code) : std::toupper(code));
  }
  return {text};
}

Strings clueCharacters(const RuleMatch& found) {
  Strings characters;
  for (const char character : found.clues.characters) {
    characters.push_back(character == '\'' ? "\\'" : escapedForLiteral({&character, 1}));
  }
  return characters;
}

std::string classOf(const std::string& sorted) {
  std::string inside;
  for (size_t first = 0, last = 0; first < sorted.size(); first = ++last) {
    while (last + 1 < sorted.size() && sorted[last + 1] == sorted[last] + 1) {
      last++;
    }
    inside += last - first > 1 ? std::string{sorted[first], '-', sorted[last]}
                               : sorted.substr(first, last + 1 - first);
  }
  return "[" + inside + "]";
}

// The same class, less the letters and digits that no valid input has.
Strings narrowerClasses(const RuleMatch& found) {
  Strings classes;
  try {
    const Pattern written(replaceAll(found.text, "\\\\", "\\"));
    for (std::string alphabet : found.clues.alphabets) {
      std::erase_if(alphabet, [&](char each) {
        return !isAlphanumeric(each) || !written.foundIn({&each, 1});
      });
      if (!alphabet.empty()) {
        addOnce(classes, classOf(alphabet));
      }
    }
  } catch (const GraderFault&) {
    return {};  // It is malformed, which is for another rule.
  }
  return classes;
}

// Where this text is all that is wrong in a line, what the expected line has in its place.
Strings expectedInItsPlace(const RuleMatch& found) {
  static const Pattern escape(R"(\\(['"\\?]))");
  const std::string text = replaceAll(escape.replace(found.text, "$1"), "\\t", "\t");
  Strings texts;
  for (const auto& [actual, expected] : found.clues.misprints) {
    const size_t at = actual.find(text);
    if (at == std::string::npos) {
      continue;
    }
    const std::string before = actual.substr(0, at);
    const std::string after = actual.substr(at + text.size());
    if (before.size() + after.size() <= expected.size() && expected.starts_with(before) &&
        expected.ends_with(after)) {
      const std::string wanted = expected.substr(at, expected.size() - after.size() - at);
      // A short text that grows long would be an answer pasted in, and the reverse one left out.
      if (wanted.size() <= 3 * text.size() + 1 && (!wanted.empty() || text.size() <= kShortText)) {
        addOnce(texts, escapedForLiteral(wanted));
      }
    }
    // A short one may be printed many times in the line.
    for (size_t size = 0; text.size() <= kShortText && size <= kShortText + 1; size++) {
      const std::string wanted = (expected + " ").substr(std::min(at, expected.size()), size);
      const std::string line = actual.ends_with(trim(text)) ? actual + " " : actual;
      if (trim(replaceAll(line, text, wanted)) == expected) {
        addOnce(texts, escapedForLiteral(wanted));
      }
    }
  }
  return texts;
}

Strings otherTexts(const RuleMatch& found) {
  const bool isShort = found.text.size() <= kShortText;
  Strings texts;
  for (const Literal& literal : found.file.literals) {
    const std::string text = literal.inside.of(found.file.text);
    const bool isLike = isShort ? text.size() == 1 : text.substr(0, 4) == found.text.substr(0, 4);
    if (!literal.isPattern && isLike && text != "'" && text != "\"" &&
        texts.size() < kMaxOtherTexts) {
      addOnce(texts, text);
    }
  }
  return texts;
}

}  // namespace

const ValueSources& textValues() {
  static const ValueSources sources = {
      {"neighbour", neighboursOf},
      {"number", [](const RuleMatch&) { return split("0 1 2 3 4 5 6 7 8 9", ' '); }},
      {"other-case", inOtherCase},
      {"character", clueCharacters},
      {"narrower-class", narrowerClasses},
      {"expected", expectedInItsPlace},
      {"other-text", otherTexts}};
  return sources;
}

}  // namespace fenkit
