// Feedback in a gradebook's own column, which Moodle and Blackboard show as HTML.
#pragma once

#include "instructor/gradebook/gradebook.hpp"

namespace fenkit {

// Puts the sum, the lost points and the instructor's comment after whatever the row's cell has,
// unless they are there from an earlier run. `sum` may be empty. Does nothing without that column.
void addFeedback(Sheet& sheet, const GradebookLayout& layout, size_t row,
                 const std::vector<SumLine>& sum, const Mark& mark);

}  // namespace fenkit
