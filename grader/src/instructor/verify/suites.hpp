#pragma once

#include "grade/workshop.hpp"

namespace fenkit {

// Builds the GoogleTest suites of `steps` against a submission, and runs them in the sandbox.
// Gives the end of what they printed if they fail or do not build, and nothing if they pass.
std::optional<std::string> suiteFailure(Workshop& workshop, const Submission& submission,
                                        const std::vector<const Step*>& steps);

}  // namespace fenkit
