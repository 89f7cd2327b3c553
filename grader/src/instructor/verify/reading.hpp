// Holds what a student reads against what is graded. Nothing here needs a compiler.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// Each gives a sentence for every fault, with its file and line.

// The page states each graded text, and nothing that students get quotes an outdated one.
Strings faultsInTexts(const Assignment& assignment);

// The page and the stubs have the steps, the points and the limits of assignment.toml.
Strings faultsInSteps(const Assignment& assignment);

// None of `files` sends its reader to a page that is not in `handout`.
Strings pagesThatAreLacking(const Files& files, const Files& handout);

}  // namespace fenkit
