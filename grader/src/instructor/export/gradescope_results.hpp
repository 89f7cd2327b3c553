#pragma once

#include "instructor/policy/final_grade.hpp"

namespace fenkit {

// The text of results.json: a test for each step, with extra credit on top of the maximum. Marks by
// hand are left to Gradescope's own rubric.
std::string gradescopeResults(const Record& record, const FinalGrade& grade);

// By the text of submission_metadata.json. The work was due when the policy says, or else when
// Gradescope does, or later for a student with an extension there. Throws a GraderFault if the
// policy charges for lateness and the text does not tell.
int daysLateOnGradescope(std::string_view metadata, const Policy& policy);

}  // namespace fenkit
