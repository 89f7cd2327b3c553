#pragma once

#include "grade/grader.hpp"

namespace fenkit {

// Builds the GoogleTest suites of `steps` against a submission, and runs them in the sandbox.
// Gives the end of what they printed if they fail or do not build, and nothing if they pass.
std::optional<std::string> suiteFailure(Grader& grader, const Submission& submission,
                                        const std::vector<const Step*>& steps);

// A sentence for each of an instructor's own GoogleTest tests that is a case of no step.
Strings testsThatAreNotGraded(Grader& grader, const Submission& reference);

}  // namespace fenkit
