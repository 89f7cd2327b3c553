// What check, hint and pack do to a folder of work, for the terminal and the classroom alike.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

// Grades it. A step whose code is still the stub's is marked as not started, and gets no cause.
Record checkWork(Grader& grader, const Submission& submission);

struct HintProgress {
  Strings hints;      // All of the step's, the gentlest first.
  size_t seenBefore;  // So the new one is at this index, if any is left.
};

HintProgress hintsSeen(const Assignment& assignment, const fs::path& folder,
                       const std::string& step);

// Notes that the owner of `folder` sees one more hint for the step.
HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step);

// The required files, the extra credit that was begun, and all that those need, as written.
Files filesToHandIn(const Assignment& assignment, const fs::path& folder);

}  // namespace fenkit
