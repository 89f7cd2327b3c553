#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// Each step has its TODO, and none of its hints is a line of the reference.
Strings faultsInGuidance(const Assignment& assignment);

// exercises/ holds the stubs, and students' own tests meet the same headers in the reference.
Strings faultsInCopies(const Assignment& assignment);

}  // namespace fenkit
