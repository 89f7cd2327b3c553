#include "mend/outline.hpp"

#include <cctype>

namespace fenkit {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr int kMaxNesting = 60;

// Just past the bracket that closes the one at `open`.
size_t pastBrackets(std::string_view code, size_t open) {
  int depth = 0;
  for (size_t at = open; at < code.size(); at++) {
    depth += code[at] == '(' || code[at] == '[' || code[at] == '{' ? 1 : 0;
    depth -= code[at] == ')' || code[at] == ']' || code[at] == '}' ? 1 : 0;
    if (depth == 0) {
      return at + 1;
    }
  }
  return kNowhere;
}

bool declaresAName(std::string_view statement) {
  static const Pattern typeAndName(
      R"(\A(?!(?:return|throw|delete|goto|new)\b)[A-Za-z_:][\w:]*+(?:\s*<[^;=]*>[\w:]*+[\s&*]*|)"
      R"([\s&*]+)(?:[A-Za-z_]|\[))");
  return typeAndName.foundIn(statement);
}

class StatementReader {
 public:
  StatementReader(std::string_view code, size_t at) : code_(code), at_(at) {}

  bool atEnd() { return peek() == '\0' && at_ >= code_.size(); }

  // Adds the next statement to `into`, unless it is malformed.
  bool read(std::vector<Statement>& into, int depth = 0) {
    peek();
    Statement statement;
    statement.span.at = at_;
    if (depth > kMaxNesting || !readRest(statement, depth + 1)) {
      return false;
    }
    statement.span.size = at_ - statement.span.at;
    into.push_back(std::move(statement));
    return true;
  }

 private:
  size_t nextMark() const { return std::min(code_.find_first_not_of(" \n", at_), code_.size()); }

  char peek() {
    at_ = nextMark();
    return at_ < code_.size() ? code_[at_] : '\0';
  }

  // Moves only if the word is next.
  bool take(std::string_view word) {
    const size_t end = nextMark() + word.size();
    const bool isNext =
        code_.substr(nextMark()).starts_with(word) &&
        (end == code_.size() ||
         (std::isalnum(static_cast<unsigned char>(code_[end])) == 0 && code_[end] != '_'));
    at_ = isNext ? end : at_;
    return isNext;
  }

  bool takeParentheses() {
    const size_t end = peek() == '(' ? pastBrackets(code_, at_) : kNowhere;
    at_ = end == kNowhere ? at_ : end;
    return end != kNowhere;
  }

  bool takeThrough(char last) {
    while (at_ < code_.size() && code_[at_] != last) {
      if (code_[at_] == '}' || code_[at_] == ')' || code_[at_] == ']') {
        return false;
      }
      const bool opens = code_[at_] == '(' || code_[at_] == '[' || code_[at_] == '{';
      at_ = opens ? pastBrackets(code_, at_) : at_ + (code_.substr(at_, 2) == "::" ? 2U : 1U);
    }
    return at_ < code_.size() && ++at_ > 0;
  }

  bool readRest(Statement& statement, int depth) {
    const auto part = [&] { return read(statement.parts, depth); };
    statement.kind = Statement::Kind::Branch;
    if (peek() == '{') {
      statement.kind = Statement::Kind::Block;
      for (at_++; peek() != '}';) {
        if (!part()) {
          return false;
        }
      }
      at_++;
      return true;
    }
    if (take("if")) {
      take("constexpr");
      return takeParentheses() && part() && (!take("else") || part());
    }
    if (take("switch")) {
      return takeParentheses() && part();
    }
    if (take("try")) {
      bool whole = part();
      while (whole && take("catch")) {
        whole = takeParentheses() && part();
      }
      return whole;
    }
    statement.kind = Statement::Kind::Loop;
    if (take("for") || take("while")) {
      return takeParentheses() && part();
    }
    if (take("do")) {
      return part() && take("while") && takeThrough(';');
    }
    if (take("case") || take("default")) {
      statement.kind = Statement::Kind::Label;
      return takeThrough(':');
    }
    if (take("else") || take("catch") || !takeThrough(';')) {
      return false;
    }
    statement.kind = declaresAName(code_.substr(statement.span.at, at_ - statement.span.at))
                         ? Statement::Kind::Declaration
                         : Statement::Kind::Simple;
    return true;
  }

  std::string_view code_;
  size_t at_;
};

}  // namespace

std::optional<std::vector<Statement>> parseStatements(std::string_view code) {
  StatementReader reader(code, 0);
  std::vector<Statement> statements;
  while (!reader.atEnd()) {
    if (!reader.read(statements)) {
      return std::nullopt;
    }
  }
  return statements;
}

std::vector<Function> functionsIn(std::string_view code) {
  static const Pattern scope(R"(\A[^(=]*\b(?:namespace|class|struct|union|extern)\b[^(=]*\z)");
  static const Pattern function(
      R"(\((?s:.*)(?<=[)}])(?:\s|const|noexcept|override|final|mutable|->[\w\s:<>&*]+)*+\z)");
  std::vector<Function> functions;
  for (size_t at = 0, start = 0; at < code.size();) {
    const std::string_view head = code.substr(start, at - start);
    size_t next = code[at] == '(' || code[at] == '{' ? pastBrackets(code, at) : at + 1;
    if (code[at] == ';' || code[at] == '}' || (code[at] == '{' && scope.foundIn(head))) {
      start = next = at + 1;
    } else if (code[at] == '{' && function.foundIn(head)) {
      std::vector<Statement> body;
      if (!contains(head, "constexpr") && StatementReader(code, at).read(body)) {
        const size_t first = start + head.find_first_not_of(" \n");
        functions.push_back({{first, at - first}, std::move(body[0])});
      }
      start = next;
    }
    at = next;
  }
  return functions;
}

}  // namespace fenkit
