#include "grade/endless_loops.hpp"
#include "grade/grader.hpp"
#include "grade/step_runner.hpp"
#include "judge/diagnose.hpp"

namespace fenkit {

Trial Grader::tryOut(const Submission& submission, const std::optional<std::string>& input,
                     bool mergeStreams) {
  const Assignment& assignment = plan_.assignment;
  const Program& program = assignment.program(assignment.runProgram);
  const Programs programs = builder_.build({&program}, submission);
  const Executable& executable = *programs.at(program.name);
  if (!executable.built) {
    return {
        "", "",
        unbuiltStep({}, explainBuildError(executable.errors, submission.files,
                                          withKitFiles(assignment, submission), *plan_.catalogue))};
  }
  Batch batch{{{{input ? assignment.runCallWithInput : assignment.runCall}}},
              {program.driver.empty(), !program.driver.empty(), mergeStreams, true}};
  if (assignment.runReadsInput) {
    const std::string text = input.value_or("");
    batch.requests[0] = {{"./program"}, text + (text.empty() || text.ends_with('\n') ? "" : "\n")};
  } else if (input) {
    batch.requests[0].words.push_back(*input);
  }
  const Outcome outcome =
      ProgramRunner(programs, builder_, sandbox_, assignment.limits).run(program.name, batch)[0];
  Trial trial{outcome.out, outcome.err, std::nullopt};
  if (!outcome.finished()) {
    std::vector<Verdict> verdicts = {verdictOnEnding(outcome)};
    findPlaces({verdicts.data()}, executable.runnable, submission.files, sandbox_);
    findEndlessLoop(verdicts[0], batch, program, submission, builder_);
    Diagnosis(*plan_.catalogue, {}, submission.files).diagnose({}, verdicts);
    trial.trouble.emplace().mistakes = {verdicts[0].mistake};
    Failure& failure = trial.trouble->failures.emplace_back();
    failure.input = "Your program did not finish.";
    failure.problem = problemWith(outcome, assignment.limits);
    failure.place = verdicts[0].place;
    failure.mistake = verdicts[0].mistake.name;
  }
  return trial;
}

}  // namespace fenkit
