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

Verdict judgeCase(const Case& test, const Step& step, Outcome outcome, bool strict);
// The same verdict's credit alone.
double creditOf(const Case& test, const Step& step, const Outcome& outcome, bool strict);

// For a run that is no case of any step, so that only the way it ended can be diagnosed.
Verdict verdictOnEnding(Outcome outcome);

// The same in any step if the cause is the same. Empty for output, which is each step's own.
std::string symptomOf(const Verdict& verdict);

}  // namespace fenkit
