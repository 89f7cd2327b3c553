#pragma once

#include "syntax/lexer.hpp"

namespace fenkit {

// A source's tokens without comments and directives, by index, with their brackets paired by
// counting. A comment that never closes stays, since it is an error in the code around it.
class CodeTokens {
 public:
  static constexpr size_t kNone = std::string_view::npos;

  explicit CodeTokens(std::string_view source);

  size_t size() const { return tokens_.size(); }
  // Any index will do: outside the source, the token is an empty sign.
  const Token& operator[](size_t i) const { return i < size() ? tokens_[i] : nothing_; }
  bool is(size_t i, std::string_view text) const { return (*this)[i].text == text; }
  Span span(size_t first, size_t end) const;

  size_t partner(size_t i) const { return i < size() ? partners_[i] : kNone; }
  bool hasStrayCloser() const { return hasStrayCloser_; }
  // Past the token, or past all of the (...) or [...] that it opens.
  size_t after(size_t i) const;
  // Past the template arguments that start at `i`, or else `i`.
  size_t afterAngles(size_t i) const;

  // The first token that starts a line indented by no more than `indent`, labels aside, or `limit`.
  size_t nextOutdent(size_t from, size_t indent, size_t limit) const;
  // Is it the } that indentation gives to a block whose head has this indent?
  bool closesAt(size_t i, size_t indent) const { return is(i, "}") && tokens_[i].indent == indent; }

 private:
  std::vector<Token> tokens_;
  std::vector<size_t> partners_;
  Token nothing_;
  bool hasStrayCloser_ = false;
};

}  // namespace fenkit
