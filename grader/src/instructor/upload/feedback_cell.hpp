// Feedback in a gradebook's own column, which Moodle and Blackboard show as HTML.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// New texts for the student's row, by column: the sum, the lost points and the comment. They take
// the place of our earlier text, and leave the instructor's. None without such a column.
std::map<size_t, std::string> feedbackCells(const Student& student, const Gradebook& book);

}  // namespace fenkit
