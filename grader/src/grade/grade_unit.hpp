#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"

namespace fenkit {

// A record with only the unit's steps.
Record gradeUnit(const StepGroup& stepGroup, const Plan& plan, const Submission& submission,
                 Builder& builder, const Sandbox& sandbox);

}  // namespace fenkit
