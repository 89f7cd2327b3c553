// Statements and braces that stand in the wrong place. To move one is a single edit, to two lines.
#include "mend/changes.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostMovedOutOfALoop = 4;

using Site = std::pair<Span, std::string>;

bool canMove(const Statement* statement, const SourceFile& file) {
  static const Pattern jump(R"(\A(?:throw|return|break|continue|case|default)\b)");
  return statement != nullptr && statement->parts.empty() &&
         !jump.foundIn(statement->span.of(file.code));
}

class MoveLister {
 public:
  MoveLister(const SourceFile& file, Changes& changes) : file_(file), changes_(changes) {}

  void addMovesIn(const Statement& statement) {
    const std::vector<Statement>& parts = statement.parts;
    for (size_t i = 0; i < parts.size(); i++) {
      addMovesIn(parts[i]);
      const Statement* next = i + 1 < parts.size() ? &parts[i + 1] : nullptr;
      if (statement.kind != Statement::Kind::Block) {
        continue;
      }
      if (!parts[i].parts.empty()) {
        addMovesAcross(parts[i], i > 0 ? &parts[i - 1] : nullptr, next);
      } else if (next != nullptr && canMove(&parts[i], file_) && canMove(next, file_)) {
        add({{parts[i].span, textOf(*next)}, {next->span, textOf(parts[i])}}, 3);
      }
    }
  }

  // One declaration before `compound` takes the place of all that its blocks have of this name.
  void addDeclarationBefore(const Statement& compound, const std::string& name) {
    std::vector<Site> sites;
    for (const Variable& variable : file_.variables) {
      const std::vector<const Statement*> path = file_.outline.statementsAround({variable.at, 1});
      if (variable.name != name || path.size() < 3 || path[1] != &compound ||
          path.back()->kind != Statement::Kind::Declaration) {
        continue;
      }
      const Statement& whole = *path.back();
      const Span type{whole.span.at, variable.at - whole.span.at};
      const bool assigns =
          file_.code[file_.code.find_first_not_of(' ', variable.at + name.size())] == '=';
      const std::string bare = replaceAll(type.of(file_.text), "const ", "") + name + ";";
      if (sites.empty()) {
        sites.push_back(before(compound, assigns ? bare : textOf(whole)));
      }
      sites.emplace_back(assigns ? type : whole.span, "");
    }
    add(sites, 0, false);
  }

 private:
  std::string textOf(const Statement& each) const { return each.span.of(file_.text); }
  std::string indentOf(const Statement& each) const { return file_.indentAt(each.span.at); }
  Site before(const Statement& each, const std::string& text) const {
    return {{each.span.at, 0}, text + "\n" + indentOf(each)};
  }
  Site after(const Statement& each, const Statement& alignedWith, const std::string& text) const {
    return {{each.span.end(), 0}, "\n" + indentOf(alignedWith) + text};
  }

  void addMovesAcross(const Statement& compound, const Statement* previous, const Statement* next) {
    const Statement* body = &compound;
    while (body->kind != Statement::Kind::Block && !body->parts.empty()) {
      body = &body->parts.back();
    }
    if (body->parts.empty()) {
      // The indentation shows that braces were meant.
      if (next != nullptr && indentOf(*next).size() > indentOf(compound).size()) {
        add({{{body->span.at, 0}, "{ "}, after(*next, compound, "}")}, 1);
      }
      return;
    }
    const std::vector<Statement>& inside = body->parts;
    if (inside.size() > 1 && canMove(&inside.back(), file_)) {
      add({{inside.back().span, ""}, after(compound, compound, textOf(inside.back()))}, 2);
    }
    if (compound.kind != Statement::Kind::Loop) {
      return;
    }
    if (canMove(next, file_)) {
      add({after(inside.back(), inside.back(), textOf(*next)), {next->span, ""}}, 2);
    }
    if (canMove(previous, file_)) {
      add({{previous->span, ""}, before(inside[0], textOf(*previous))}, 2);
    }
    if (inside.size() > 1 && canMove(inside.data(), file_)) {
      add({before(compound, textOf(inside[0])), {inside[0].span, ""}}, 3);
    }
    for (size_t moved = 2; moved < std::min(inside.size(), kMostMovedOutOfALoop + 1); moved++) {
      add({after(inside[inside.size() - moved - 1], compound, "}"),
           {{body->span.end() - 1, 1}, ""}},
          3);
    }
  }

  void add(const std::vector<Site>& sites, int cost, bool changesLogic = true) {
    Changes parts;
    for (const auto& [span, text] : sites) {
      std::optional<Change> part =
          changeAt(file_, span, text, usualSlips().named("misplaced"), cost);
      if (!part) {
        return;
      }
      part->changesLogic = changesLogic;
      parts.push_back(std::move(*part));
    }
    if (!parts.empty()) {
      changes_.push_back(parts[0]);
      changes_.back().elsewhere.assign(parts.begin() + 1, parts.end());
    }
  }

  const SourceFile& file_;
  Changes& changes_;
};

}  // namespace

Changes movesIn(const SourceFiles& files, const Clues& clues) {
  Changes changes;
  for (const SourceFile& file : files) {
    MoveLister lister(file, changes);
    for (const Function& function : file.outline.functions) {
      if (clues.firstError.empty()) {
        lister.addMovesIn(function.body);
      } else if (contains(clues.firstError, "declared") && !clues.blamedNames.empty()) {
        for (const Statement& statement : function.body.parts) {
          lister.addDeclarationBefore(statement, clues.blamedNames[0]);
        }
      }
    }
  }
  return changes;
}

}  // namespace fenkit
