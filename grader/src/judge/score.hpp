// The stage `score`: from what a submission did in a step to its points. It is a pure function.
#pragma once

#include "judge/verdict.hpp"

namespace fenkit {

// All that a submission did in one step. It has no cases if the step's program was not built.
struct StepOutcomes {
  const Step* step;
  std::vector<Case> cases = {};
  std::vector<Outcome> outcomes = {};  // One for each case.
  std::map<size_t, Outcome> secondTries =
      {};                              // By the case's index, with its call's other function.
  std::set<std::string> refused = {};  // Of the prerequisites of the cases that failed.
  std::string remark = {};             // Sentences on what was not run, for the student.
};

struct Points {
  int score = 0;
  std::string working;  // How the score follows from the cases.
};

struct ScoredStep {
  const Step* step = nullptr;
  std::vector<Verdict> verdicts;  // Of the cases that count.
  size_t outOfReach = 0;  // Left out, since another step's fault keeps them from being tried.
  Points points;
  std::string remark;
};

ScoredStep scoreStep(StepOutcomes seen, bool strict);

// A kind of input earns the mean credit of its cases: of the visible or the hidden ones, whichever
// is lower. The step earns its share of kinds; for a field, that of valid x that of invalid ones.
Points pointsFor(const Step& step, const std::vector<Verdict>& verdicts);

}  // namespace fenkit
