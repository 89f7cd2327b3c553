#pragma once

#include "syntax/code_tokens.hpp"

namespace fenkit {

struct Statement {
  // What is not C++ at all is Simple.
  enum class Kind { Simple, Declaration, Label, Block, Branch, Loop };

  Kind kind = Kind::Simple;
  Span span;
  // A block's statements; the bodies of an if and its else, a loop, a switch, a try and its
  // catches. The body of a lambda is not looked into.
  std::vector<Statement> parts;
  // False if it lacks its own `;` or a brace, so that its end was taken from the layout.
  bool isWhole = true;
};

// Reads statements from the token `first` on, and never reaches the token `limit`.
class StatementReader {
 public:
  // With `byIndentation`, the braces are known not to pair, and the layout says where blocks end.
  StatementReader(const CodeTokens& tokens, size_t first, size_t limit, bool byIndentation)
      : tokens_(tokens), at_(first), limit_(limit), byIndentation_(byIndentation) {}

  std::vector<Statement> readAll(size_t depth = 0);
  // Whatever comes next, up to its `;` or to where that is missing. It takes at least one token.
  Statement readSimple();
  size_t position() const { return at_; }

 private:
  bool isNext(std::string_view text) const { return at_ < limit_ && tokens_.is(at_, text); }
  bool take(std::string_view text);
  bool takeCondition();
  size_t blockEnd(size_t open, size_t indent) const;
  bool startsAnother(size_t indent, bool isProse) const;
  Statement readBlock(size_t end, size_t indent, size_t depth);
  Statement readPart(size_t indent, size_t depth);
  bool readCompound(Statement& statement, size_t depth);
  Statement read(size_t depth);

  const CodeTokens& tokens_;
  size_t at_;
  size_t limit_;
  bool byIndentation_;
};

// Nothing unless all of `source` is whole statements.
std::optional<std::vector<Statement>> wholeStatementsIn(std::string_view source);

// Is it whole, and is every statement inside it?
bool isWholeThroughout(const Statement& statement);

}  // namespace fenkit
