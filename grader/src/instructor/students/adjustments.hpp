// adjustments.csv, and each marker's file: what is decided for single students.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

struct AdjustmentsFile {
  std::string name;
  std::string bytes;
  bool shouldListEveryone = false;
};

// Gives each student their adjustment and their partner, and the instructor what they may have
// overlooked. Throws a UsageError that names each row that is wrong. A row with nothing but an id
// and a name is never wrong: that student may have left.
Strings applyAdjustments(const std::vector<AdjustmentsFile>& files, const Policy& policy,
                         const Assignment& assignment, std::vector<Student>& students);

// The text of a new adjustments.csv.
std::string blankAdjustments(const std::vector<Student>& students, const Policy& policy);

// A line of a comment that starts "FILE:LINE:".
struct LineComment {
  std::string file;
  size_t line;
  std::string text;
};
std::optional<LineComment> lineCommentIn(const std::string& line);

}  // namespace fenkit
