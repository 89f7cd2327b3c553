// A unit is the steps whose programs are built from the same sources of the student's. It is
// graded, and its result is cached, as a whole: an edit costs only the units that it touches.
#pragma once

#include "grade/workshop.hpp"

namespace fenkit {

struct Unit {
  std::vector<const Step*> steps;
  std::vector<const Program*> programs;  // Each once.
};

// Of every step, or of just the one.
std::vector<Unit> unitsOf(const Assignment& assignment, const std::string& onlyStep);

// One for each step.
std::vector<SharedExecutable> buildUnit(Project& project, const Unit& unit);

// For each step, a verdict on each of its `cases`; none if its program was not built.
std::vector<std::vector<Verdict>> runUnit(Workshop& workshop, const Unit& unit,
                                          const std::vector<SharedExecutable>& executables,
                                          const CasesByStep& cases);

// A record with only the unit's steps.
Record gradeUnit(Workshop& workshop, const Unit& unit, Project& project, const Files& studentFiles);

// For a step whose program was not built.
StepResult unbuiltStep(Workshop& workshop, const Step& step, const std::string& errors,
                       const Files& studentFiles, const Files& allFiles);

Place placeOfCrash(Workshop& workshop, const Executable& executable, const Strings& stack,
                   const Files& studentFiles);

}  // namespace fenkit
