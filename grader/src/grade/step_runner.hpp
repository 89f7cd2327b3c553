// The stage `run`: takes built programs through a step's cases. It gives no points.
#pragma once

#include "grade/plan.hpp"
#include "grade/program_runner.hpp"

namespace fenkit {

// For each of the assignment's base inputs: does the submission accept it?
std::vector<bool> acceptedBaseInputs(const Assignment& assignment, ProgramRunner& runner);

// The full names of the tests that a GoogleTest program would run.
Strings listTests(const std::string& program, ProgramRunner& runner);

class StepRunner {
 public:
  StepRunner(const Plan& plan, ProgramRunner& runner) : plan_(plan), runner_(runner) {}

  // The cases, and then whatever else it takes to score the failed ones fairly.
  StepOutcomes run(const StepPlan& step);
  const ProgramRunner& programs() const { return runner_; }

  // Runs the first failure of a few kinds alone, to learn where it throws and whether it takes the
  // earlier cases to make it fail. That changes no credit.
  void traceFailures(const StepPlan& step, std::vector<Verdict>& verdicts);

 private:
  void tryOtherFunction(const StepPlan& step, const std::map<size_t, double>& failed,
                        StepOutcomes& seen);
  void tryPrerequisites(const std::map<size_t, double>& failed, StepOutcomes& seen);

  const Plan& plan_;
  ProgramRunner& runner_;
  std::optional<std::vector<bool>> accepted_;
};

// Turns each verdict's stack into a line of `studentFiles`.
void findPlaces(const std::vector<Verdict*>& verdicts, const Runnable& program,
                const Files& studentFiles, const Sandbox& sandbox);

}  // namespace fenkit
