// Results and the assignment as the pages take them. All text in them is printable.
// web/classroom/types.js describes the same shapes.
#pragma once

#include "assignment/assignment.hpp"
#include "grade/grader.hpp"
#include "inspect/review.hpp"
#include "mend/where.hpp"
#include "support/json.hpp"

namespace fenkit {

Json verdictData(const Record& record, const Assignment& assignment);
Json trialData(const Trial& trial);
Json whereData(const Record& record, const Where& where);
Json reviewData(const std::vector<ReviewRemark>& remarks);

// Its steps, its pages as HTML, and the given files. Only what a handout has.
Json assignmentData(const Assignment& assignment);

// A row of "0" and "1" for each row of the code's squares.
Strings qrCodeOf(const std::string& text);

}  // namespace fenkit
