// Finds whose each of a gradebook's rows is. It never picks among several.
#pragma once

#include "instructor/gradebook/layout.hpp"
#include "instructor/lms/roster.hpp"

namespace fenkit {

struct RowOwner {
  enum class By { Id, Group, Name };

  std::optional<size_t> handin;  // In the roster.
  By by = By::Id;
  std::string whyNone;  // "there is no submission". Empty if a remark says it already.
};

struct RowOwners {
  std::vector<RowOwner> rows;  // One for each of the layout's students.
  Strings remarks;             // On work that has no row.
};

RowOwners matchStudents(const Roster& roster, const GradebookLayout& layout);

}  // namespace fenkit
