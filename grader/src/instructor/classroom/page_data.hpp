// Results and the assignment as the pages take them. All text in them is printable.
// web/classroom/types.js describes the same shapes.
#pragma once

#include "assignment/assignment.hpp"
#include "grade/grader.hpp"
#include "mend/where.hpp"

namespace fenkit {

Value verdictData(const Record& record);
Value trialData(const Trial& trial);
Value whereData(const Record& record, const Where& where);

// Its steps, its pages as HTML, and the given files. Only what a handout has.
Value assignmentData(const Assignment& assignment);

// A row of "0" and "1" for each row of the code's squares.
Strings qrCodeOf(const std::string& text);

}  // namespace fenkit
