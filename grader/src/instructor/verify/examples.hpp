// Tries a rule of the catalogue on its own tiny faulty sources, which costs far less than a
// variant.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

enum class RuleKind { Mistake, Error, Warning };

// A problem for each example that `rule` is not the first in `catalogue` to name.
Strings tryExamples(const Rule& rule, RuleKind kind, const Catalogue& catalogue, Grader& grader);

}  // namespace fenkit
