// Tests the assignment's tests: a small edit to a right solution must cost points, or be listed
// in solutions/harmless.toml.
#pragma once

#include "grade/grader.hpp"
#include "instructor/verify/claim.hpp"

namespace fenkit {

// A claim for the reference, one for each style that has lines of its own, and one for the list.
void verifySmallEdits(Grader& grader, const ClaimListener& listener);

}  // namespace fenkit
