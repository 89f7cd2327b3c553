#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

bool hasHints(const Assignment& assignment);

// From grader/assignment/hints.toml, the gentlest first. There may be none.
Strings loadHints(const Assignment& assignment, const Step& step);

}  // namespace fenkit
