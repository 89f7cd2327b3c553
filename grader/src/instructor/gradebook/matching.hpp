// Finds each student's row in a gradebook. It never picks among several.
#pragma once

#include "instructor/gradebook/layout.hpp"
#include "instructor/lms/roster.hpp"

namespace fenkit {

struct Match {
  enum class By { Id, Group, Name };

  By by = By::Id;
  std::vector<const StudentRow*> rows;  // More than one is ambiguous, unless they are a group.
};

// One for each of the roster's students.
std::vector<Match> matchStudents(const Roster& roster, const GradebookLayout& layout);

}  // namespace fenkit
