// Searches for a few small edits to a student's own code that raise its score.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

// Which mends are of use to the caller. The search stops where no further edit could give one.
struct MendGoal {
  double scoreToBeat = -1;
  double costOfAnEdit = 0;

  double worth(int score, size_t edits) const {
    return score - costOfAnEdit * static_cast<double>(edits);
  }
};

// `record` is what `grader` gives `submission`. The mend's score is what it gives the edited code,
// and is higher; for code that does not compile, it may be the same.
// A failure of the machine throws a GraderFault, since it does not show that there is no mend.
std::optional<Mend> seekMend(Grader& grader, const Submission& submission, const Record& record,
                             const MendGoal& goal = {});

}  // namespace fenkit
