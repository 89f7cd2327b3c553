#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"
#include "judge/explain.hpp"

namespace fenkit {

// The path of a submission once it is read: build, run, score and explain.
GroupResult gradeGroup(const StepGroup& group, const Plan& plan, const Submission& submission,
                       Builder& builder, const Sandbox& sandbox);

}  // namespace fenkit
