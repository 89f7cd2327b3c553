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
  const Table file = Table::parse(readFile(assignment.home / kHintsFile), kHintsFile);
  Strings hints = file.texts(step.name);
  if (hints.empty()) {
    file.fail("there are no hints for " + step.name);
  }
  for (std::string& hint : hints) {
    hint = withTexts(hint, assignment);
  }
  return hints;
}

}  // namespace fenkit
