#pragma once

#include <set>

#include "judge/compare.hpp"

namespace fenkit {

// One case, judged.
struct Verdict {
  Case test;
  Outcome outcome;
  double credit = 0;                      // 1 for a pass, a half for a near miss.
  std::optional<Mismatch> mismatch = {};  // Only if it finished.
  bool onlyAfterOthers = false;           // It passes in a process of its own.
  Place place = {};                       // Where it crashed or threw.
  Mistake mistake = {};                   // Empty until it is diagnosed, and if it cannot be.

  bool passed() const { return credit == 1; }
  bool ran() const { return outcome.ending != Ending::Skipped; }
};

// A step's cases, judged.
struct StepVerdicts {
  std::vector<Verdict> counted;
  size_t outOfReach = 0;  // Left out, since another step's fault keeps them from being tried.
};

Verdict judgeCase(const Case& test, const Step& step, Outcome outcome, bool strict);
std::vector<Verdict> judgeCases(const std::vector<Case>& cases, const Step& step,
                                std::vector<Outcome> outcomes, bool strict);

// Leaves out the failed cases that have a control in `refused`. If that would leave no valid or no
// invalid case, visible or hidden, then those stay: nothing earns points untried.
StepVerdicts withinReach(std::vector<Verdict> verdicts, const std::set<std::string>& refused);

// The same in any step if the cause is the same. Empty for output, which is each step's own.
std::string symptomOf(const Verdict& verdict);

}  // namespace fenkit
