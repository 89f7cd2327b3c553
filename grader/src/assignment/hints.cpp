#include "assignment/hints.hpp"

#include "assignment/frames.hpp"
#include "assignment/table.hpp"

namespace fenkit {

Strings loadHints(const Assignment& assignment, const Step& step) {
  const std::string path = "grader/assignment/hints.toml";
  const Table file = Table::parse(readFile(assignment.home / path), path);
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
