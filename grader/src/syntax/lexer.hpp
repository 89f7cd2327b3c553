// The one reader of C++ text. It takes any bytes, in linear time, and never fails.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "support/pattern.hpp"

namespace fenkit {

struct Token {
  // A sign is one byte, or "::" or "->". A literal has its prefix, as in R"(a)".
  enum class Kind { Word, Number, String, Character, Sign, Comment };

  Kind kind = Kind::Sign;
  std::string_view text;  // In the source, which must outlive it.
  size_t at = 0;
  size_t line = 0;          // From 1.
  size_t indent = 0;        // Of its line, in columns.
  bool startsLine = false;  // Only comments come before it.
  bool inDirective = false;
  bool isUnclosed = false;  // A literal or comment that never closes ends with its line.

  size_t end() const { return at + text.size(); }
  bool isWord() const { return kind == Kind::Word; }
  bool isLiteral() const { return kind == Kind::String || kind == Kind::Character; }
  bool isKeyword() const;
  bool isName() const { return isWord() && !isKeyword(); }
  // `texts` are separated by spaces.
  bool isOneOf(std::string_view texts) const;
  // Of a literal: the bytes between its quotes, or between a raw string's parentheses.
  Span inside() const;
};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  std::optional<Token> next();

 private:
  char byteAt(size_t at) const { return at < source_.size() ? source_[at] : '\0'; }
  size_t spliceSize(size_t at) const;
  void skipSpace();
  size_t lineEnd(size_t at) const;
  size_t endAfter(std::string_view closer, size_t from, Token& token);
  size_t literalEnd(size_t quote, bool isRaw, Token& token);
  size_t tokenEnd(Token& token);

  std::string_view source_;
  size_t at_ = 0;
  size_t line_ = 1;
  size_t indent_ = 0;
  bool inIndent_ = true;
  bool startsLine_ = true;
  bool inDirective_ = false;
  size_t failedSearches_ = 0;
};

std::vector<Token> tokensOf(std::string_view source);

// Converts between offsets and lines, which count from 1 and are without their line feed.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  size_t lineCount() const { return starts_.size() - 1; }
  size_t lineAt(size_t offset) const;
  Span line(size_t number) const;
  // The column is in bytes, from 1. A place that the text lacks gives the nearest that it has.
  size_t offsetAt(size_t number, size_t column) const;

 private:
  std::vector<size_t> starts_;
};

}  // namespace fenkit
