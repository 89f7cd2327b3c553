// Finds files that were not graded, but could have been meant for one of the assignment's:
// Game_fixed.cpp beside Game.cpp, or a program under a name of the student's own.
#pragma once

#include "grade/grader.hpp"

namespace fenkit {

struct OtherVersion {
  std::string path;  // In the upload.
  std::string name;  // Of the assignment's file.
  // The work with that file in its place. Nothing past the first few, or if it would be refused.
  std::optional<Submission> submission;
};

// `graded` is what findSubmission() makes of the upload.
std::vector<OtherVersion> otherVersionsIn(const Upload& upload, const Assignment& assignment,
                                          const Submission& graded);

// Names each of them in the record's repairs, with what `grade` gives it. Returns the notes that
// deserve a look.
Strings noteOtherVersions(const Upload& upload, const Assignment& assignment,
                          const Submission& graded, Record& record,
                          const std::function<Record(const Submission&)>& grade);

}  // namespace fenkit
