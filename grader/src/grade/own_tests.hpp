// The step in which a student writes tests. Its driver offers `list-tests`, which answers a name
// a line, and `run-test`, which answers "passed" or "failed".
#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"

namespace fenkit {

// For the student: runs the tests on their own code, and shows what failed. It gives no points.
Record tryOwnTests(const Step& step, const Plan& plan, const Submission& submission,
                   Builder& builder, const Sandbox& sandbox);

// For the instructor: points for each faulty variant that the tests expose. Nothing that the tests
// print gets into the result, since they are linked with secret code.
Record gradeOwnTests(const Step& step, const Plan& plan, const Submission& submission,
                     Builder& builder, const Sandbox& sandbox);

// The tests among the stubs: all of the submission that gradeOwnTests() depends on.
Submission testsAlone(const Step& step, const Assignment& assignment, Submission submission);

}  // namespace fenkit
