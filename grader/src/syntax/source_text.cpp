#include "syntax/source_text.hpp"

#include "support/hash.hpp"
#include "syntax/outline.hpp"

namespace fenkit {
namespace {

std::string blanked(std::string_view source, bool literalsToo) {
  std::string result(source);
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    Span span{token->at, token->kind == Token::Kind::Comment ? token->text.size() : 0};
    if (literalsToo && token->isLiteral()) {
      span.at += token->text.find_first_of("\"'") + 1;
      span.size = token->end() - span.at - (token->isUnclosed ? 0 : 1);
    }
    for (size_t at = span.at; at < span.end(); at++) {
      result[at] = result[at] == '\n' ? '\n' : ' ';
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
  Strings code;
  for (const Token& token : tokensOf(source)) {
    if (token.kind != Token::Kind::Comment) {
      code.emplace_back(token.text);
    }
  }
  return hashOfParts(code);
}

std::set<std::string> wordsIn(std::string_view code) {
  std::set<std::string> words;
  Lexer lexer(code);
  while (const std::optional<Token> token = lexer.next()) {
    if (token->isWord()) {
      words.emplace(token->text);
    }
  }
  return words;
}

bool definesConstructor(std::string_view source, const std::string& className) {
  static const Pattern inherited(R"(\Ausing\s+[\w:]*?(\w+)::\1\s*;)");
  const Outline outline = outlineOf(contains(source, className) ? source : "");
  return std::ranges::any_of(outline.functions,
                             [&](const Function& each) { return each.name == className; }) ||
         std::ranges::any_of(outline.declarations, [&](const Declaration& each) {
           return each.owner == className && inherited.foundIn(each.span.of(source));
         });
}

bool definesClass(std::string_view source, const std::string& className) {
  const Outline outline = outlineOf(contains(source, className) ? source : "");
  return std::ranges::any_of(outline.classes,
                             [&](const ClassDefinition& each) { return each.name == className; });
}

bool definesMain(std::string_view source) {
  return contains(source, "main") &&
         std::ranges::any_of(outlineOf(source).functions, [](const Function& function) {
           return function.qualifiedName() == "main";
         });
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
