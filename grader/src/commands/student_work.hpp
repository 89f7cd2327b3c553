// What hint, reset and pack do to a folder of work, for the terminal and the classroom alike.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

struct HintProgress {
  Strings hints;      // All of the step's, the gentlest first.
  size_t seenBefore;  // So the new one is at this index, if any is left.
};

// Those that the owner of `folder` has taken so far.
Strings hintsSeen(const Assignment& assignment, const fs::path& folder, const std::string& step);

// Notes that the owner of `folder` sees one more hint for the step.
HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step);

// Keeps `work` beside the file `name`, where grading never reads it. Returns the copy's name.
std::string keepCopy(const fs::path& folder, const std::string& name, const std::string& work);

// Turns a file back into its stub. Returns the name of the copy, unless there was no work to keep.
std::optional<std::string> resetToStub(const fs::path& folder, const StudentFile& file);

// The required files, the extra credit that was begun, and all that those need, as written.
Files filesToHandIn(const Assignment& assignment, const fs::path& folder);

}  // namespace fenkit
