#include "grade/program_runner.hpp"

#include "support/errors.hpp"

namespace fenkit {

Runner& ProgramRunner::runnerOf(const std::string& program) {
  const Executable* executable = programs_.at(program).get();
  return runners_.try_emplace(executable, sandbox_, executable->runnable, limits_).first->second;
}

std::vector<Outcome> ProgramRunner::runApart(const std::string& program, const Batch& batch) {
  std::vector<Outcome> outcomes(batch.requests.size());
  for (size_t i = 0; i < outcomes.size(); i++) {
    const Request& request = batch.requests[i];
    const std::string& own = request.program.empty() ? program : request.program;
    if (has(own)) {
      outcomes[i] = std::move(run(own, {{request}, batch.mode})[0]);
    } else {
      outcomes[i].ending = Ending::NotBuilt;
      outcomes[i].detail = programs_.at(own)->errors;
    }
  }
  return outcomes;
}

std::vector<Outcome> ProgramRunner::run(const std::string& program, Batch batch) {
  if (batch.apart) {
    return runApart(program, batch);
  }
  for (Request& request : batch.requests) {
    request.edit = edit_ != 0 ? static_cast<uint32_t>(edit_) : request.edit;
  }
  std::vector<Outcome> outcomes = runnerOf(program).run(batch);
  if (std::ranges::none_of(outcomes,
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
