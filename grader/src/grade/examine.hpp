// Takes a unit's programs through their cases, and looks again at what fails.
#pragma once

#include "grade/plan.hpp"
#include "grade/program_runner.hpp"
#include "judge/judge.hpp"

namespace fenkit {

// For each of the assignment's frames: does the submission accept it?
std::vector<bool> acceptedBaseInputs(const Assignment& assignment, ProgramRunner& runner);

// The step's program must have been built.
StepVerdicts examineStep(const StepPlan& step, const Plan& plan, const std::vector<bool>& accepted,
                         ProgramRunner& runner);

// Turns each verdict's stack into a line of `studentFiles`.
void findPlaces(const std::vector<Verdict*>& verdicts, const Runnable& program,
                const Files& studentFiles, const Sandbox& sandbox);

// Every step of the unit, on as many cores as the plan allows.
Findings examine(const StepGroup& stepGroup, const Plan& plan, const Submission& submission,
                 const Programs& programs, Builder& builder, const Sandbox& sandbox);

}  // namespace fenkit
