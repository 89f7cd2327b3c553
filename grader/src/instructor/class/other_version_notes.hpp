// Says which other versions of the work were handed in, and what they would have scored.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

struct OtherVersionNotes {
  Strings better;  // These deserve a look.
  Strings others;
};

// `graded` was found in `upload`, and got `record`. `grade` grades one more submission.
OtherVersionNotes otherVersionNotes(const Upload& upload, const Assignment& assignment,
                                    const Submission& graded, const Record& record,
                                    const std::function<Record(const Submission&)>& grade);

}  // namespace fenkit
