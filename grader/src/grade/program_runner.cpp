#include "grade/program_runner.hpp"

#include "support/errors.hpp"

namespace fenkit {

Runner& ProgramRunner::runnerOf(const std::string& program) {
  const Executable* executable = programs_.at(program).get();
  return runners_.try_emplace(executable, sandbox_, executable->runnable, limits_).first->second;
}

std::vector<Outcome> ProgramRunner::run(const std::string& program, Batch batch) {
  batch.mode.edit = edit_;
  std::vector<Outcome> outcomes = runnerOf(program).run(batch);
  if (std::none_of(outcomes.begin(), outcomes.end(),
                   [](const Outcome& each) { return each.ending == Ending::NotStarted; })) {
    return outcomes;
  }
  const Runnable empty = builder_.emptyProgram();
  const Outcome control = Runner(sandbox_, empty, limits_).run({{{{"./empty"}}}, {true}})[0];
  if (!control.finished()) {
    throw GraderFault("A compiled program does not start on this machine. " + control.detail);
  }
  return runnerOf(program).run(batch);
}

}  // namespace fenkit
