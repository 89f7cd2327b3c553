#include "mend/line_distances.hpp"

namespace fenkit {

void LineDistances::add(const std::string& file, size_t line, int distance) {
  const int least = std::min(distance, of(file, line));
  distances_[{file, line}] = least;
}

int LineDistances::of(const std::string& file, size_t line) const {
  const auto known = distances_.find({file, line});
  return known == distances_.end() ? kFar : known->second;
}

void LineDistances::addSpan(const SourceFile& file, Span span, int distance) {
  for (size_t line = file.lineAt(span.at); line <= file.lineAt(span.end()); line++) {
    add(file.name, line, distance);
  }
}

// The head of the innermost branch or loop around the line.
void LineDistances::addGuard(const SourceFile& file, size_t line, int distance) {
  const size_t start =
      std::min(file.code.find_first_not_of(' ', file.line(line).at), file.code.size());
  const std::vector<const Statement*> path = file.outline.statementsAround({start, 1});
  for (size_t i = std::max<size_t>(path.size(), 1) - 1; i-- > 0;) {
    if (path[i]->kind != Statement::Kind::Block) {
      return addSpan(file, {path[i]->span.at, path[i]->parts[0].span.at - 1 - path[i]->span.at},
                     distance);
    }
  }
}

void LineDistances::addOrigins(const SourceFile& file, const std::set<std::string>& names,
                               int distance) {
  static const Pattern assigned(R"((?:\b(\w+)(?:\[[^\]]*\])? *[-+]?=(?!=)|>> *(\w+)))");
  for (const std::vector<Span>& match : assigned.findAll(file.code)) {
    if (names.contains(match[1].of(file.code) + match[2].of(file.code))) {
      add(file.name, file.lineAt(match[0].at), distance);
    }
  }
  for (const Variable& variable : file.variables) {
    if (names.contains(variable.name)) {
      add(file.name, file.lineAt(variable.at), distance);
    }
  }
  for (const Function& function : file.outline.functions) {
    if (names.contains(function.name) && !function.owner.ends_with(function.name)) {
      addSpan(file, function.body.span, distance);
    }
  }
}

void LineDistances::spread(const SourceFiles& files) {
  for (int distance = 0; distance + 1 < kFar; distance++) {
    std::string code;
    for (const SourceFile& file : files) {
      for (size_t line = 1; line <= file.lineCount(); line++) {
        if (of(file.name, line) == distance) {
          addGuard(file, line, distance);
        }
      }
      for (size_t line = 1; line <= file.lineCount(); line++) {
        code += of(file.name, line) == distance ? file.line(line).of(file.code) + "\n" : "";
      }
    }
    for (const SourceFile& file : files) {
      addOrigins(file, wordsIn(code), distance + 1);
    }
  }
}

}  // namespace fenkit
