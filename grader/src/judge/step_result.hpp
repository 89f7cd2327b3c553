#pragma once

#include "judge/verdict.hpp"

namespace fenkit {

struct Rules {
  CaseLimits limits;
  bool strict = false;
  bool weighsKinds = true;  // In format 1, each case weighs the same instead.
};

StepResult skippedStep(const Step& step, const std::string& summary = "");
StepResult unbuiltStep(const Step& step, const BuildError& error);
StepResult summariseStep(const Step& step, const StepVerdicts& verdicts, const Rules& rules);

// A sentence on why a case did not finish.
std::string problemWith(const Outcome& outcome, const CaseLimits& limits);

}  // namespace fenkit
