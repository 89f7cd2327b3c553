// Builds and runs the step in which a student writes tests. Its driver offers `list-tests`, which
// answers a name a line, and `run-test`, which answers "passed" or "failed".
//
// For the student, each test is a case, run on their own code. For the instructor, each faulty
// solution is a case, which passes if the tests expose it.
#pragma once

#include "grade/plan.hpp"
#include "grade/program_runner.hpp"

namespace fenkit {

bool runsOnSolutions(const StepGroup& group, const Plan& plan);

// The tests among the stubs, so that no error message can quote a solution.
Submission testsAlone(const Step& step, const Assignment& assignment, Submission submission);

// From testsAlone(): the step's program with the right solution, and one with each faulty one.
Programs buildOnSolutions(const Step& step, const Plan& plan, const Submission& tests,
                          Builder& builder);

// On solutions, nothing that the tests print gets into the outcomes, since they meet secret code.
StepOutcomes runOwnTests(const Step& step, const Plan& plan, const ProgramRunner& runner,
                         const std::string& source);

Strings notesOnStaleVariants(const Variants& variants);

}  // namespace fenkit
