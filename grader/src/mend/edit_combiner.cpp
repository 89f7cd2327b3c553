#include "mend/edit_combiner.hpp"

#include <fmt/format.h>

#include <tuple>

#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

using StatementKind = Statement::Kind;
using StatementPath = std::vector<const Statement*>;

const char* const kHarnessDeclarations =
    "extern \"C\" { extern unsigned fenkitEdit; void fenkitRan(unsigned); "
    "const char* fenkitString(const char*, const char*); } ";

// Text to add to a file. At one offset, what ends there comes first, and then the outermost.
struct Insertion {
  enum Order { kClosing, kDeclaring, kMarking, kOpening };

  size_t at;
  Order order;
  size_t reach;
  std::string text;
  std::vector<size_t> edits = {};  // Those to blame for an error on its last line.
};

void insertAround(std::vector<Insertion>& insertions, Span span, const std::string& opening) {
  insertions.push_back({span.at, Insertion::kMarking, span.size, "{ " + opening});
  insertions.push_back({span.end(), Insertion::kClosing, 0, " }"});
}

// Each round of a loop reports too, so that the harness can end an endless one by a count.
void insertLoopMarks(std::vector<Insertion>& insertions, const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) {
    if (statement.kind == StatementKind::Loop) {
      insertAround(insertions, statement.parts[0].span, "fenkitRan(0); ");
    }
    insertLoopMarks(insertions, statement.parts);
  }
}

void insertMarks(std::vector<Insertion>& insertions, const Statement& statement,
                 const std::map<const Statement*, size_t>& numbers) {
  for (const Statement& part : statement.parts) {
    if (const auto number = numbers.find(&part); number != numbers.end()) {
      const std::string mark = fmt::format("fenkitRan({}); ", number->second);
      if (statement.kind == StatementKind::Block) {
        insertions.push_back({part.span.at, Insertion::kMarking, part.span.size, mark});
      } else {
        insertAround(insertions, part.span, mark);
      }
    } else if (statement.kind == StatementKind::Loop && part.parts.empty()) {
      insertAround(insertions, part.span, "fenkitRan(0); ");
    }
    insertMarks(insertions, part, numbers);
  }
}

template <typename OnLine>
std::string withInsertions(const std::string& text, std::vector<Insertion> insertions,
                           OnLine onLine) {
  std::stable_sort(insertions.begin(), insertions.end(), [](const auto& one, const auto& other) {
    return std::tie(one.at, one.order, other.reach) < std::tie(other.at, other.order, one.reach);
  });
  std::string result;
  size_t done = 0;
  size_t line = 1;
  for (const Insertion& insertion : insertions) {
    const std::string piece = text.substr(done, insertion.at - done) + insertion.text;
    line += static_cast<size_t>(std::count(piece.begin(), piece.end(), '\n'));
    result += piece;
    done = insertion.at;
    for (const size_t edit : insertion.edits) {
      onLine(line, edit);
    }
  }
  return result + text.substr(done);
}

bool holds(Span outer, Span inner) {
  return outer.at <= inner.at && inner.end() <= outer.end();
}

// Its body must be understood, and be run by the program rather than by the compiler.
bool takesEdits(const SourceFile& file, const Function& function) {
  return isWholeThroughout(function.body) && !contains(function.head.of(file.code), "constexpr");
}

// Strings side by side are one.
std::optional<Span> stringAround(const SourceFile& file, Span span) {
  std::optional<Span> run;
  for (const Literal& literal : file.literals) {
    if (literal.isString && run &&
        file.code.find_first_not_of(" \n", run->end()) == literal.whole.at) {
      run->size = literal.whole.end() - run->at;
    } else if (run && holds(*run, span)) {
      break;
    } else {
      run = literal.isString ? std::optional(literal.whole) : std::nullopt;
    }
  }
  return run && holds(*run, span) ? run : std::nullopt;
}

std::optional<Alternative> stringAlternative(const SourceFile& file, const Change& change) {
  static const Pattern onlyStrings(R"(\A(?:R?" *"\s*)+\z)");
  static const Pattern oddEscape(R"(\\[0xuU])");
  static const Pattern needsAnArray(
      R"(\]\s*=?[\s{]*\z|\bfor\s*\([^;]*:\s*\z|\w\z(?<!return)|\b(sizeof|static_assert|extern|constexpr)\b)");
  const std::optional<Span> span = stringAround(file, change.reach());
  if (!span) {
    return std::nullopt;
  }
  const size_t start = file.code.find_last_of(";}", span->at) + 1;
  const std::string copy = replaceAll(withoutComments(changedText(file, change, *span)), "\n", " ");
  const char next = file.code[span->end()];
  if (!onlyStrings.foundIn(withoutCommentsOrLiterals(copy)) || oddEscape.foundIn(copy) ||
      needsAnArray.foundIn(Span{start, span->at - start}.of(file.code)) || next == 's' ||
      next == '_') {
    return std::nullopt;
  }
  return Alternative{file.name, *span, copy, true};
}

bool hasKind(const std::vector<Statement>& statements, StatementKind kind) {
  return std::ranges::any_of(statements, [&](const Statement& each) { return each.kind == kind; });
}

enum class Role {
  Alone,    // It must stay one statement, as a loop's body must.
  InBlock,  // It may become any number, but what follows must not need its names.
  EndOfBlock,
};

// On one line, so that an error names its edit. Nothing unless it can stand in for the original.
std::optional<std::string> copyOf(const SourceFile& file, const Change& change, Span span,
                                  Role role) {
  if (!holds(span, change.reach())) {
    return std::nullopt;
  }
  const std::string text = withoutComments(changedText(file, change, span));
  const std::optional<std::vector<Statement>> statements = wholeStatementsIn(text);
  if (!statements || contains(withoutCommentsOrLiterals(text), "#") ||
      hasKind(*statements, StatementKind::Label) ||
      (role == Role::InBlock && hasKind(*statements, StatementKind::Declaration)) ||
      (role == Role::Alone &&
       (statements->size() != 1 || hasKind(statements->front().parts, StatementKind::Label)))) {
    return std::nullopt;
  }
  std::vector<Insertion> insertions;
  insertLoopMarks(insertions, *statements);
  return replaceAll(withInsertions(text, insertions, [](size_t, size_t) {}), "\n", " ");
}

// The last of `path`, or else the rest of its block too.
std::optional<Alternative> statementAlternative(const SourceFile& file, const Change& change,
                                                const StatementPath& path) {
  const Statement& own = *path.back();
  const Statement* block = path.size() > 1 ? path[path.size() - 2] : nullptr;
  std::vector<std::pair<Span, Role>> choices;
  if (block == nullptr || block->kind != StatementKind::Block) {
    choices.emplace_back(own.span, Role::Alone);
  } else {
    if (own.kind != StatementKind::Declaration) {
      choices.emplace_back(own.span, Role::InBlock);
    }
    choices.emplace_back(Span{own.span.at, block->parts.back().span.end() - own.span.at},
                         Role::EndOfBlock);
  }
  for (const auto& [span, role] : choices) {
    if (std::optional<std::string> copy = copyOf(file, change, span, role)) {
      return Alternative{file.name, span, std::move(*copy)};
    }
  }
  return std::nullopt;
}

void insertAlternatives(std::vector<Insertion>& insertions, Span span,
                        const std::vector<std::pair<size_t, const Alternative*>>& alternatives) {
  const auto open = [&](std::string text, std::vector<size_t> edits = {}) {
    insertions.push_back(
        {span.at, Insertion::kOpening, span.size, std::move(text), std::move(edits)});
  };
  if (alternatives[0].second->isString) {
    std::string table;
    std::vector<size_t> edits;
    for (const auto& [edit, alternative] : alternatives) {
      table += fmt::format(R"("{}" "\0" {} "\0" )", edit, alternative->copy);
      edits.push_back(edit);
    }
    open("\nfenkitString(" + table + ", ", edits);
    insertions.push_back({span.end(), Insertion::kClosing, 0, ")\n"});
    return;
  }
  open("{");
  for (const auto& [edit, alternative] : alternatives) {
    open(fmt::format("\nif (fenkitEdit == {}) {{ {} }} else", edit, alternative->copy), {edit});
  }
  open("\n{ ");
  insertions.push_back({span.end(), Insertion::kClosing, 0, " } }"});
}

}  // namespace

EditCombiner::EditCombiner(const SourceFiles& files) : files_(files) {
  for (const SourceFile& file : files) {
    for (const Function& function : file.outline.functions) {
      if (takesEdits(file, function)) {
        numbers_[&function.body] = 0;
        addMarks(file, function.body);
      }
    }
  }
}

void EditCombiner::addMarks(const SourceFile& file, const Statement& statement) {
  if (statement.kind != StatementKind::Block && statement.kind != StatementKind::Label) {
    const size_t end = statement.parts.empty() ? statement.span.end() : statement.parts[0].span.at;
    numbers_[&statement] = marks_.size();
    marks_.push_back({file.name, file.lineAt(statement.span.at),
                      file.lineAt(file.code.find_last_not_of(" \n", end - 1))});
  }
  for (const Statement& part : statement.parts) {
    addMarks(file, part);
  }
}

size_t EditCombiner::markOf(const StatementPath& path) const {
  for (auto statement = path.rbegin(); statement != path.rend(); ++statement) {
    if (numbers_.contains(*statement)) {
      return numbers_.at(*statement);
    }
  }
  return 0;
}

bool EditCombiner::covers(const Change& change) const {
  const StatementPath path = fileNamed(files_, change.file).outline.statementsAround(change.span);
  return !path.empty() && numbers_.contains(path[0]);
}

std::optional<Alternative> EditCombiner::alternativeFor(const Change& change) const {
  const SourceFile& file = fileNamed(files_, change.file);
  StatementPath path =
      covers(change) ? file.outline.statementsAround(change.span) : StatementPath();
  std::optional<Alternative> alternative = stringAlternative(file, change);
  while (!alternative && !path.empty()) {
    alternative = statementAlternative(file, change, path);
    path.resize(path.size() - (alternative ? 0 : 1));
  }
  if (alternative) {
    alternative->mark = markOf(path);
  }
  return alternative;
}

CombinedSources EditCombiner::combine(const std::map<size_t, Alternative>& alternatives) const {
  CombinedSources sources;
  for (const SourceFile& file : files_) {
    std::vector<Insertion> insertions;
    for (const Function& function : file.outline.functions) {
      if (numbers_.contains(&function.body)) {
        insertMarks(insertions, function.body, numbers_);
      }
    }
    std::map<std::pair<size_t, size_t>, std::vector<std::pair<size_t, const Alternative*>>> bySpan;
    for (const auto& [edit, alternative] : alternatives) {
      if (alternative.file == file.name) {
        bySpan[{alternative.span.at, alternative.span.size}].emplace_back(edit, &alternative);
      }
    }
    for (const auto& [span, sharers] : bySpan) {
      insertAlternatives(insertions, {span.first, span.second}, sharers);
    }
    if (!insertions.empty()) {
      // Below the first #includes, so that a precompiled header still serves.
      insertions.push_back(
          {file.code.find_first_not_of(" \n"), Insertion::kDeclaring, 0, kHarnessDeclarations});
      sources.files[file.name] =
          withInsertions(file.text, insertions, [&](size_t line, size_t edit) {
            sources.editsByLine.insert({{file.name, line}, edit});
          });
    }
  }
  return sources;
}

}  // namespace fenkit
