#include "syntax/statements.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxStatementDepth = 150;  // Deeper ones are read as if they were simple.

bool canStartStatement(const Token& token) {
  return token.kind != Token::Kind::Sign || token.isOneOf("{ ( [ ; * + - ! ~ & ::");
}

// A type and then a name, or the names of `auto [a, b]`.
bool declaresAName(const CodeTokens& tokens, size_t first) {
  size_t i = first + (tokens.is(first, "::") ? 1 : 0);
  if (!tokens[i].isWord() || tokens[i].isOneOf("return throw delete goto new else")) {
    return false;
  }
  for (i = tokens.afterAngles(i + 1); tokens.is(i, "::");) {
    i = tokens.afterAngles(i + 2);
  }
  while (tokens[i].isOneOf("& *")) {
    i++;
  }
  return tokens[i].isWord() || (tokens.is(i, "[") && tokens.is(first, "auto"));
}

}  // namespace

bool StatementReader::take(std::string_view text) {
  const bool found = isNext(text);
  at_ += found ? 1 : 0;
  return found;
}

bool StatementReader::takeCondition() {
  const size_t close = tokens_.partner(at_);
  const bool found = isNext("(") && close < limit_ && canStartStatement(tokens_[close + 1]);
  at_ = found ? close + 1 : at_;
  return found;
}

// Past the last token of the block that opens at `open`, in a statement with this indent.
size_t StatementReader::blockEnd(size_t open, size_t indent) const {
  const size_t close = tokens_.partner(open);
  const bool showsNothing = tokens_[close].line == tokens_[open].line ||
                            (tokens_[open + 1].startsLine && tokens_[open + 1].indent == indent);
  if (close < limit_ && (!byIndentation_ || showsNothing)) {
    return close + 1;
  }
  const size_t outdent = tokens_.nextOutdent(open + 1, indent, limit_);
  return outdent + (outdent < limit_ && tokens_.closesAt(outdent, indent) ? 1 : 0);
}

// Does the next token start a statement, although the one with this indent has had no `;`?
bool StatementReader::startsAnother(size_t indent, bool isProse) const {
  const Token& last = tokens_[at_ - 1];
  const Token& next = tokens_[at_];
  const bool couldEnd =
      last.kind == Token::Kind::Sign
          ? last.isOneOf(") ] }") || (last.isOneOf("+ -") && tokens_.is(at_ - 2, last.text))
          : !last.isKeyword() || last.isOneOf("break continue true false const override noexcept");
  return next.startsLine &&
         (next.isOneOf("if for while do switch try return break continue case public private") ||
          (next.indent <= indent && (last.isUnclosed || (isProse && next.text != "{") ||
                                     (couldEnd && next.isWord() && !next.isOneOf("and or")))));
}

Statement StatementReader::readSimple() {
  const size_t first = at_;
  const size_t indent = tokens_[first].indent;
  bool isProse = !canStartStatement(tokens_[first]) || tokens_[first].isOneOf("if for while");
  bool isWhole = !isProse && !tokens_[first].isOneOf("else catch");
  while (at_ < limit_ && !tokens_.is(at_, ";") &&
         (at_ == first ||
          (!tokens_.is(first, "}") && !isNext("}") && !startsAnother(indent, isProse)))) {
    const Token& token = tokens_[at_];
    isProse = isProse || (at_ > first && token.isName() && tokens_[at_ - 1].isName() &&
                          tokens_[at_ + 1].isName() && !tokens_[at_ + 1].startsLine);
    isWhole = isWhole && !token.isUnclosed &&
              !(token.isOneOf("( ) [ ] {") && tokens_.partner(at_) == CodeTokens::kNone);
    // A literal that was left open may hold the brace that opens a block.
    const bool opens = token.text == "{" || (token.isUnclosed && trim(token.text).ends_with('{'));
    at_ = opens ? blockEnd(at_, indent) : std::min(tokens_.after(at_), limit_);
  }
  isWhole = take(";") && isWhole;
  return {declaresAName(tokens_, first) ? Statement::Kind::Declaration : Statement::Kind::Simple,
          tokens_.span(first, at_),
          {},
          isWhole};
}

// Either brace may be missing.
Statement StatementReader::readBlock(size_t end, size_t indent, size_t depth) {
  const size_t first = std::exchange(at_, end);
  const bool opens = tokens_.is(first, "{");
  const bool closes = tokens_.is(end - 1, "}") &&
                      (tokens_.partner(first) == end - 1 ||
                       (tokens_[end - 1].startsLine && tokens_.closesAt(end - 1, indent)));
  StatementReader inside(tokens_, first + (opens ? 1 : 0), end - (closes ? 1 : 0), byIndentation_);
  return {Statement::Kind::Block, tokens_.span(first, end), inside.readAll(depth + 1),
          opens && closes};
}

// The body of a branch or a loop that has this indent.
Statement StatementReader::readPart(size_t indent, size_t depth) {
  if (at_ >= limit_) {
    return {Statement::Kind::Simple, tokens_.span(at_, at_), {}, false};
  }
  if (isNext("{")) {
    indent = tokens_[at_].startsLine ? tokens_[at_].indent : indent;
    return readBlock(blockEnd(at_, indent), indent, depth);
  }
  if (byIndentation_ && tokens_[at_].startsLine && tokens_[at_].indent > indent) {
    const size_t outdent = tokens_.nextOutdent(at_, indent, limit_);
    if (outdent < limit_ && tokens_.closesAt(outdent, indent)) {
      return readBlock(outdent + 1, indent, depth);
    }
  }
  return read(depth + 1);
}

// False, with nothing read but a keyword or two, if no branch, loop or label starts here.
bool StatementReader::readCompound(Statement& statement, size_t depth) {
  const Token& keyword = tokens_[at_++];
  const auto addPart = [&] { statement.parts.push_back(readPart(keyword.indent, depth)); };
  statement.kind =
      keyword.isOneOf("for while do") ? Statement::Kind::Loop : Statement::Kind::Branch;
  if (keyword.isOneOf("case default")) {
    statement.kind = Statement::Kind::Label;
    while (at_ < limit_ && !tokens_[at_].isOneOf(": ; { } case default")) {
      at_++;
    }
    return take(":");
  }
  take("constexpr");
  if (!(keyword.isOneOf("if switch for while") && takeCondition()) && !keyword.isOneOf("do try")) {
    return false;
  }
  addPart();
  if (keyword.text == "if" && take("else")) {
    addPart();
  }
  while (keyword.text == "try" && take("catch") && takeCondition()) {
    addPart();
  }
  if (keyword.text == "do") {
    statement.isWhole = take("while") && takeCondition() && take(";");
  }
  return true;
}

Statement StatementReader::read(size_t depth) {
  const size_t first = at_;
  if (depth < kMaxStatementDepth && isNext("{")) {
    return readPart(tokens_[at_].indent, depth);
  }
  if (Statement statement; depth < kMaxStatementDepth && readCompound(statement, depth)) {
    statement.span = tokens_.span(first, at_);
    return statement;
  }
  at_ = first;
  return readSimple();
}

std::vector<Statement> StatementReader::readAll(size_t depth) {
  std::vector<Statement> statements;
  while (at_ < limit_) {
    statements.push_back(read(depth));
  }
  return statements;
}

bool isWholeThroughout(const Statement& statement) {
  return statement.isWhole && std::ranges::all_of(statement.parts, isWholeThroughout);
}

std::optional<std::vector<Statement>> wholeStatementsIn(std::string_view source) {
  const CodeTokens tokens(source);
  std::vector<Statement> statements = StatementReader(tokens, 0, tokens.size(), false).readAll();
  return std::ranges::all_of(statements, isWholeThroughout) ? std::optional(std::move(statements))
                                                            : std::nullopt;
}

}  // namespace fenkit
