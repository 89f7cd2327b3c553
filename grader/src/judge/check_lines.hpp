#pragma once

#include "judge/score.hpp"

namespace fenkit {

// Where a check lets the wrong input through or refuses the right one, the verdict's place becomes
// the line that decides that.
void pointAtCheck(ScoredStep& scored, const Files& studentFiles);

}  // namespace fenkit
