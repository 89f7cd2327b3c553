#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"

namespace fenkit {

// A record with only the unit's steps.
Record gradeUnit(const Unit& unit, const Plan& plan, const Submission& submission, Builder& builder,
                 const Sandbox& sandbox);

}  // namespace fenkit
