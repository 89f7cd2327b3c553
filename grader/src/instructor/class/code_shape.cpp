#include "instructor/class/code_shape.hpp"

#include <cctype>

#include "support/hash.hpp"
#include "support/pattern.hpp"
#include "support/source_text.hpp"

namespace fenkit {
namespace {

bool isNameByte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$' ||
         (byte & 0x80) != 0;
}

bool isNameToken(std::string_view token) {
  return !token.empty() && isNameByte(token[0]) && (token[0] < '0' || token[0] > '9');
}

bool isKeywordToken(std::string_view token) {
  static const DeclaredNames keywords = {
      "and",      "auto",      "bool",      "break",    "case",   "catch",   "char",     "class",
      "const",    "constexpr", "continue",  "default",  "delete", "do",      "double",   "else",
      "enum",     "explicit",  "false",     "float",    "for",    "if",      "inline",   "int",
      "long",     "namespace", "new",       "noexcept", "not",    "nullptr", "operator", "or",
      "override", "private",   "protected", "public",   "return", "short",   "signed",   "sizeof",
      "static",   "struct",    "switch",    "this",     "throw",  "true",    "try",      "typedef",
      "typename", "unsigned",  "using",     "virtual",  "void",   "while"};
  return keywords.contains(token);
}

// Is a name after `token` being declared? Taking too many for declared only hides more names.
bool introducesName(std::string_view token) {
  static const DeclaredNames introducers = {"auto",  "bool",   "char",     "class",    "double",
                                            "enum",  "float",  "int",      "long",     "namespace",
                                            "short", "struct", "typename", "unsigned", "using",
                                            "void",  "&",      "*",        ">"};
  return introducers.contains(token) || (isNameToken(token) && !isKeywordToken(token));
}

// Words, literals and single signs, less what only says where a name comes from.
Strings shapeTokens(std::string_view source) {
  static const Pattern directive(
      R"((?m)^[ \t]*#[ \t]*(?:(?:include|pragma|ifndef|endif)\b.*|define[ \t]+\w+[ \t]*$))");
  static const Pattern origin(
      R"(\busing\s+(?:namespace\s+\w+|\w+\s*::\s*\w+)\s*;|\b(?:std|boost)\s*::|\bthis\s*->)");
  const std::string code = origin.replace(directive.replace(withoutComments(source), ""), " ");
  const std::string blanked = withoutCommentsOrLiterals(code);
  Strings tokens;
  for (size_t at = 0, end = 0; at < code.size(); at = end) {
    const char first = blanked[at];
    end = at + 1;
    if (first == '"' || first == '\'') {
      end = std::min(blanked.find(first, end), code.size() - 1) + 1;
    }
    while (isNameByte(first) && end < code.size() && isNameByte(blanked[end])) {
      end++;
    }
    if (std::isspace(static_cast<unsigned char>(first)) == 0) {
      tokens.push_back(code.substr(at, end - at));
    }
  }
  return tokens;
}

DeclaredNames namesAmong(const Strings& tokens) {
  DeclaredNames names;
  bool isInEnum = false;
  for (size_t i = 1; i + 1 < tokens.size(); i++) {
    isInEnum = tokens[i - 1] == "enum" || (isInEnum && tokens[i] != ";");
    const bool isNextInList = tokens[i - 1] == "," && contains("=,;[", tokens[i + 1]);
    if (isNameToken(tokens[i]) && !isKeywordToken(tokens[i]) &&
        (introducesName(tokens[i - 1]) || isNextInList || isInEnum)) {
      names.insert({tokens[i], tokens[i + 1] == "(" ? tokens[i] + "(" : tokens[i]});
    }
  }
  return names;
}

}  // namespace

DeclaredNames namesDeclaredIn(std::string_view source) {
  return namesAmong(shapeTokens(source));
}

CodeShape shapeOf(std::string_view source, DeclaredNames names) {
  const Strings tokens = shapeTokens(source);
  names.merge(namesAmong(tokens));
  Strings definitions = {""};
  size_t count = 0;
  size_t depth = 0;  // Within a function. The braces of a class or a namespace do not count.
  bool isScopeHead = false;
  for (size_t i = 0; i < tokens.size(); i++) {
    const std::string& token = tokens[i];
    if (token == "{") {
      depth += isScopeHead && depth == 0 ? 0 : 1;
    } else if (token == "}") {
      depth -= depth > 0 ? 1 : 0;
    } else {
      // A variable called `length` must not hide text.length(), which its renamed twin would keep.
      const bool isMethod =
          i > 0 && i + 1 < tokens.size() && tokens[i - 1] == "." && tokens[i + 1] == "(";
      definitions.back()
          .append(names.contains(isMethod ? token + "(" : token) ? "name" : token)
          .append(" ");
      count++;
    }
    isScopeHead = token == "class" || token == "struct" || token == "namespace" ||
                  (isScopeHead && !contains("(;{", token));
    if (depth == 0 && contains(";{}", token)) {
      definitions.emplace_back();
    }
  }
  std::erase(definitions, "");
  std::sort(definitions.begin(), definitions.end());
  return {hashOfParts(definitions), count};
}

}  // namespace fenkit
