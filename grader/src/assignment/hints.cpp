#include "assignment/hints.hpp"

#include "assignment/fitted_cases.hpp"
#include "assignment/table.hpp"

namespace fenkit {
namespace {

const char* const kHintsFile = "grader/assignment/hints.toml";

}  // namespace

bool hasHints(const Assignment& assignment) {
  return fs::exists(assignment.home / kHintsFile);
}

Strings loadHints(const Assignment& assignment, const Step& step) {
  const std::string text = hasHints(assignment) ? readFile(assignment.home / kHintsFile) : "";
  Strings hints = Table::parse(text, kHintsFile).texts(step.name);
  for (std::string& hint : hints) {
    hint = withTexts(hint, assignment);
  }
  return hints;
}

}  // namespace fenkit
