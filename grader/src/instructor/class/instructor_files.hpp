// The files that the instructor brings to a run. These throw an error that says where one is wrong.
#pragma once

#include "instructor/class/class_run.hpp"
#include "instructor/class/graded_class.hpp"
#include "instructor/class/output_folder.hpp"

namespace fenkit {

// To forget --policy in one run must not change every grade.
ClassJob withLastPolicy(ClassJob job, const std::optional<History>& history);

Policy policyOf(const ClassJob& job, const Assignment& assignment);

// Null if there is none.
std::unique_ptr<const Gradebook> gradebookOf(const ClassJob& job);

// Reads the output folder's adjustments.csv, and each file that this run or an earlier one was
// given. Notes them in `history`, and the policy too.
void readAdjustmentsOf(const ClassJob& job, GradedClass& graded, History& history);

// policy.toml and adjustments.csv are made if they are missing, and never written again. Gives the
// names of those that it made.
Strings makeInstructorFiles(const ClassJob& job, const GradedClass& graded, OutputFolder& out);

}  // namespace fenkit
