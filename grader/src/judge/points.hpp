#pragma once

#include "judge/verdict.hpp"

namespace fenkit {

struct Points {
  int score;
  std::string working;  // How the score follows from the cases.
};

// A kind of input earns the mean credit of its cases: of the visible or the hidden ones, whichever
// is lower. The step earns its share of kinds; for a field, that of valid x that of invalid ones.
Points pointsFor(const Step& step, const std::vector<Verdict>& verdicts, bool weighsKinds);

}  // namespace fenkit
