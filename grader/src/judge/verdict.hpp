#pragma once

#include <functional>

#include "judge/compare.hpp"

namespace fenkit {

// One case, judged.
struct Verdict {
  const Case* test;
  Outcome outcome;
  std::optional<Mismatch> mismatch;  // Only if it finished.
  Mistake mistake;                   // Empty until it is diagnosed, and if it cannot be.

  bool passed() const { return outcome.finished() && !mismatch; }
  bool ran() const { return outcome.ending != Ending::Skipped; }
};

Verdict judgeCase(const Case& test, const Assignment& assignment, Outcome outcome, bool strict);

// Rounded down. For a field: points x the share of valid cases passed x that of invalid ones.
int scoreOf(const Step& step, const std::vector<Verdict>& verdicts);

StepResult skippedStep(const Step& step, const std::string& summary = "");

// `placeOf` finds the student's line in a crashed case's stack.
StepResult summariseStep(const Step& step, const std::vector<Verdict>& verdicts,
                         const Assignment& assignment,
                         const std::function<Place(const Strings& stack)>& placeOf);

// A sentence on why a case did not finish.
std::string problemWith(const Outcome& outcome, const CaseLimits& limits);

}  // namespace fenkit
