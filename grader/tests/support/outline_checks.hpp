// What must hold of the outline of any bytes. It also serves as a target for libFuzzer.
#pragma once

#include "syntax/outline.hpp"

namespace fenkit {

// Each lies inside `outer`, and after the one before it.
inline bool areNestedIn(const std::vector<Statement>& statements, Span outer) {
  size_t done = outer.at;
  return std::all_of(statements.begin(), statements.end(), [&](const Statement& each) {
    return std::exchange(done, each.span.end()) <= each.span.at && done <= outer.end() &&
           areNestedIn(each.parts, each.span);
  });
}

inline bool hasSoundOutline(std::string_view source) {
  bool isSound = true;
  size_t done = 0;
  const auto follows = [&](Span span) {
    isSound = isSound && done <= span.at && span.at <= span.end() && span.end() <= source.size();
    done = span.end();
  };
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    follows(token->isLiteral() ? token->inside() : Span{token->at, token->text.size()});
  }
  const Outline outline = outlineOf(source);
  done = 0;
  for (const Function& function : outline.functions) {
    for (const Span span : {function.head, function.initializers, function.body.span}) {
      follows(span);
    }
    isSound = isSound && areNestedIn(function.body.parts, function.body.span);
  }
  done = 0;
  for (const Declaration& declaration : outline.declarations) {
    follows(declaration.span);
  }
  return isSound;
}

}  // namespace fenkit
