// Braces that do not pair. The outline has taken from the indentation what was meant.
#include "mend/changes.hpp"

namespace fenkit {
namespace {

void addBraceChange(const SourceFile& file, Span span, const std::string& text, Changes& changes) {
  if (std::optional<Change> change =
          changeAt(file, span, text, usualSlips().named("unmatched-brace"), 0)) {
    changes.push_back(std::move(*change));
  }
}

// On a new line after `span`, as far in as the line on which `head` lies.
void addCloser(const SourceFile& file, Span span, size_t head, const std::string& closer,
               Changes& changes) {
  const Span last = file.line(file.lineAt(span.end()));
  addBraceChange(file, {last.end(), 0}, "\n" + file.indentAt(head) + closer, changes);
}

// `head` is where the statement or function starts that it is a part of.
void addBracesOf(const SourceFile& file, const Statement& statement, size_t head,
                 Changes& changes) {
  const Span span = statement.span;
  const bool isBlock = statement.kind == Statement::Kind::Block;
  for (const Statement& part : statement.parts) {
    addBracesOf(file, part, isBlock ? part.span.at : span.at, changes);
  }
  if (isBlock && !statement.isWhole && file.code[span.at] == '{') {
    addCloser(file, span, head, "}", changes);
  } else if (isBlock && !statement.isWhole) {
    addBraceChange(file, {file.code.find_last_not_of(" \n", span.at - 1) + 1, 0}, " {", changes);
  } else if (span.size == 1 && file.code[span.at] == '}') {
    addBraceChange(file, span, "", changes);
  }
}

}  // namespace

Changes braceChanges(const SourceFiles& files) {
  Changes changes;
  for (const SourceFile& file : files) {
    for (const Function& function : file.outline.functions) {
      addBracesOf(file, function.body, function.head.at, changes);
    }
    for (const ClassDefinition& each : file.outline.classes) {
      if (!each.isClosed) {
        addCloser(file, each.span, each.span.at, "};", changes);
      }
    }
    for (const Declaration& each : file.outline.declarations) {
      addBracesOf(file, {Statement::Kind::Simple, each.span, {}}, 0, changes);
    }
  }
  return changes;
}

}  // namespace fenkit
