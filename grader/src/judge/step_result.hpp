#pragma once

#include "judge/score.hpp"

namespace fenkit {

struct Rules {
  CaseLimits limits;
  bool strict = false;
  bool withSolutions =
      true;  // Otherwise a student's own tests run on their own code, for no points.
};

StepResult skippedStep(const Step& step, const std::string& summary = "");
StepResult unbuiltStep(const Step& step, const BuildError& error);
StepResult summariseStep(const ScoredStep& scored, const Rules& rules);
// For the step in which a student writes tests: see grade/own_tests.hpp.
StepResult summariseOwnTests(const ScoredStep& scored, const Rules& rules);

// One test may try thousands of inputs.
CaseLimits limitsForOwnTests(CaseLimits limits);

// A sentence on why a case did not finish.
std::string problemWith(const Outcome& outcome, const CaseLimits& limits);

}  // namespace fenkit
