// Searches for a few one-line edits to a student's own code that raise its score.
#pragma once

#include <functional>

#include "grade/grader.hpp"

namespace fenkit {

// Asked between tries, perhaps from several threads. After a no, the search throws Interrupted.
using KeepGoing = std::function<bool()>;

// `record` is what `grader` gives `submission`. The mend's score is what it gives the edited code.
// A failure of the machine throws a GraderFault, since it does not show that there is no mend.
std::optional<Mend> seekMend(Grader& grader, const Submission& submission, const Record& record,
                             const KeepGoing& keepGoing = {});

}  // namespace fenkit
