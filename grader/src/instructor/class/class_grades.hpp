// Applies the policy to a class whose work has been graded.
#pragma once

#include "instructor/class/graded_class.hpp"

namespace fenkit {

// Gives each student their grade. It can be called again, once more is known.
void applyPolicy(GradedClass& graded);

// Adds a warning or a reason to look wherever a grade may not be what the instructor expects.
// `history` tells, and learns, which files each student's marks were given for.
void reviewGrades(GradedClass& graded, History& history);

}  // namespace fenkit
