#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"
#include "judge/score.hpp"
#include "run/runner.hpp"

namespace fenkit {

// If the case ran out of time, output or memory: builds the program again with its loops marked,
// and runs `batch`, which is that case alone. If it then stays in a loop, that becomes the
// verdict's place.
void findEndlessLoop(Verdict& verdict, Batch batch, const Program& program,
                     const Submission& submission, Builder& builder);

// The same, for the first such case of a step.
void findEndlessLoop(ScoredStep& scored, const Plan& plan, const Submission& submission,
                     Builder& builder);

}  // namespace fenkit
