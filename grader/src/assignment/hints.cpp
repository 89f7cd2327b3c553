#include "assignment/hints.hpp"

#include "assignment/fitted_cases.hpp"
#include "assignment/table.hpp"

namespace fenkit {
namespace {

fs::path hintsPathOf(const Assignment& assignment) {
  return fs::path("grader/assignment") / assignment.subfolder / "hints.toml";
}

}  // namespace

bool hasHints(const Assignment& assignment) {
  return fs::exists(assignment.home / hintsPathOf(assignment));
}

Strings loadHints(const Assignment& assignment, const Step& step) {
  const fs::path path = hintsPathOf(assignment);
  const std::string text = hasHints(assignment) ? readFile(assignment.home / path) : "";
  Strings hints = Table::parse(text, path).texts(step.name);
  for (std::string& hint : hints) {
    hint = withTexts(hint, assignment);
  }
  return hints;
}

}  // namespace fenkit
