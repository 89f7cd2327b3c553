#include "instructor/class/code_shape.hpp"

#include "support/hash.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// Is a name after `token` being declared? Taking too many for declared only hides more names.
bool introducesName(const Token& token) {
  return token.isName() || token.isOneOf(
                               "auto bool char class double enum float int long namespace short "
                               "struct typename unsigned using void & * > ->");
}

// Less what only says where a name comes from.
std::string ownCodeOf(std::string_view source) {
  static const Pattern directive(
      R"((?m)^[ \t]*#[ \t]*(?:(?:include|pragma|ifndef|endif)\b.*|define[ \t]+\w+[ \t]*$))");
  static const Pattern origin(
      R"(\busing\s+(?:namespace\s+\w+|\w+\s*::\s*\w+)\s*;|\b(?:std|boost)\s*::|\bthis\s*->)");
  return origin.replace(directive.replace(withoutComments(source), ""), " ");
}

DeclaredNames namesAmong(const std::vector<Token>& tokens) {
  DeclaredNames names;
  bool isInEnum = false;
  for (size_t i = 1; i + 1 < tokens.size(); i++) {
    isInEnum = tokens[i - 1].text == "enum" || (isInEnum && tokens[i].text != ";");
    const bool isNextInList = tokens[i - 1].text == "," && tokens[i + 1].isOneOf("= , ; [");
    if (tokens[i].isName() && (introducesName(tokens[i - 1]) || isNextInList || isInEnum)) {
      const std::string name(tokens[i].text);
      names.insert({name, tokens[i + 1].text == "(" ? name + "(" : name});
    }
  }
  return names;
}

}  // namespace

DeclaredNames namesDeclaredIn(std::string_view source) {
  return namesAmong(tokensOf(ownCodeOf(source)));
}

CodeShape shapeOf(std::string_view source, DeclaredNames names) {
  const std::string code = ownCodeOf(source);
  const std::vector<Token> tokens = tokensOf(code);
  const Outline outline = outlineOf(code);
  names.merge(namesAmong(tokens));
  Strings definitions = {""};
  size_t count = 0;
  for (size_t i = 0; i < tokens.size(); i++) {
    const std::string text(tokens[i].text);
    if (!tokens[i].isOneOf("{ }")) {
      // A variable called `length` must not hide text.length(), which its renamed twin would keep.
      const bool isMethod =
          i > 0 && i + 1 < tokens.size() && tokens[i - 1].text == "." && tokens[i + 1].text == "(";
      definitions.back()
          .append(names.contains(isMethod ? text + "(" : text) ? "name" : text)
          .append(" ");
      count++;
    }
    const Function* function = outline.functionAround(tokens[i].at);
    if (function != nullptr ? tokens[i].end() == function->body.span.end()
                            : tokens[i].isOneOf("; { }")) {
      definitions.emplace_back();
    }
  }
  std::erase(definitions, "");
  std::sort(definitions.begin(), definitions.end());
  return {hashOfParts(definitions), count};
}

}  // namespace fenkit
