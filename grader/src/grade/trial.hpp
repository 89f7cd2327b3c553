// Runs a student's code so that they can see what it prints. Nothing is scored.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

struct Trial {
  std::string out;
  std::string err;
  std::optional<StepResult> trouble;  // If it did not build or did not finish.
};

// With `mergeStreams`, all of the output is in `out`, in order.
Trial tryOut(Workshop& workshop, const Submission& submission,
             const std::optional<std::string>& input, bool mergeStreams);

}  // namespace fenkit
