#include "syntax/code_tokens.hpp"

namespace fenkit {

CodeTokens::CodeTokens(std::string_view source) {
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    if (!token->inDirective && (token->kind != Token::Kind::Comment || token->isUnclosed)) {
      tokens_.push_back(*token);
    }
  }
  partners_.assign(size(), kNone);
  std::vector<size_t> open;
  for (size_t i = 0; i < size(); i++) {
    // A ( or [ that was left open ends with its statement or its block.
    while (!open.empty() && !is(open.back(), "{") &&
           (is(i, "}") || (is(i, ";") && !(*this)[open.back() - 1].isOneOf("for if switch")))) {
      open.pop_back();
    }
    const char* opener = is(i, "}") ? "{" : is(i, ")") ? "(" : is(i, "]") ? "[" : nullptr;
    if (tokens_[i].isOneOf("( [ {")) {
      open.push_back(i);
    } else if (opener != nullptr && !open.empty() && is(open.back(), opener)) {
      partners_[i] = open.back();
      partners_[open.back()] = i;
      open.pop_back();
    } else {
      hasStrayCloser_ = hasStrayCloser_ || is(i, "}");
    }
  }
}

Span CodeTokens::span(size_t first, size_t end) const {
  return first < end ? Span{tokens_[first].at, tokens_[end - 1].end() - tokens_[first].at}
                     : Span{(*this)[first - 1].end(), 0};
}

size_t CodeTokens::after(size_t i) const {
  return ((is(i, "(") || is(i, "[")) && partner(i) != kNone ? partner(i) : i) + 1;
}

size_t CodeTokens::afterAngles(size_t i) const {
  constexpr size_t kMaxTokens = 100;
  size_t depth = 0;
  for (size_t at = i; is(i, "<") && at < i + kMaxTokens && !(*this)[at].isOneOf("; { }"); at++) {
    depth += is(at, "<") ? 1U : 0U;
    if (is(at, ">") && --depth == 0) {
      return at + 1;
    }
  }
  return i;
}

size_t CodeTokens::nextOutdent(size_t from, size_t indent, size_t limit) const {
  for (size_t i = from; i < std::min(limit, size()); i++) {
    const Token& token = tokens_[i];
    if (token.startsLine && token.indent <= indent && !is(i, "case") &&
        !(token.isWord() && is(i + 1, ":"))) {
      return i;
    }
  }
  return std::min(limit, size());
}

}  // namespace fenkit
