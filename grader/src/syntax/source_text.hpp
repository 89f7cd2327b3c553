#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace fenkit {

// C++ source with its comments turned into spaces. Every other byte keeps its place.
std::string withoutComments(std::string_view source);
// The same, and the insides of string and character literals are spaces too.
std::string withoutCommentsOrLiterals(std::string_view source);
// Equal for sources that differ only in comments and spacing.
std::string sourceFingerprint(std::string_view source);

std::set<std::string> wordsIn(std::string_view code);

// Does `source` give the class a constructor with a body, or its base's?
bool definesConstructor(std::string_view source, const std::string& className);

// Does it define the class?
bool definesClass(std::string_view source, const std::string& className);
bool definesMain(std::string_view source);

// Does `code`, from withoutComments(), use the preprocessor in a way that its lines do not show?
bool hidesItsIncludes(std::string_view code);

// What stands between the quotes of a C++ string for `text`, which is one line.
std::string inCppString(const std::string& text);

struct Include {
  std::string name;
  bool quoted;
};

// Reads one line of withoutComments().
std::optional<Include> includeOnLine(std::string_view line);

}  // namespace fenkit
