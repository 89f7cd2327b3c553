// The step in which a student writes tests. Its driver offers `list-tests`, which answers a name
// a line, and `run-test`, which answers "passed" or "failed".
#pragma once

#include "grade/workshop.hpp"

namespace fenkit {

// For the student: runs the tests on their own code, and shows what failed. It gives no points.
StepResult tryOwnTests(Workshop& workshop, const Step& step, Project& project,
                       const Files& studentFiles);

// For the instructor: points for each faulty variant that the tests expose. Nothing that the tests
// print gets into the result, since they are linked with secret code.
StepResult gradeOwnTests(Workshop& workshop, const Step& step, const Submission& submission);

// All of the submission that gradeOwnTests() depends on.
Files ownTestFiles(const Assignment& assignment, const Step& step, const Submission& submission);

}  // namespace fenkit
