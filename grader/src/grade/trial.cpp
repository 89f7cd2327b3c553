#include "grade/trial.hpp"

#include "grade/unit.hpp"
#include "judge/diagnose.hpp"
#include "run/session.hpp"

namespace fenkit {

Trial tryOut(Workshop& workshop, const Submission& submission,
             const std::optional<std::string>& input, bool mergeStreams) {
  const Assignment& assignment = workshop.assignment;
  const Program& program = assignment.program(assignment.runProgram);
  Project project(workshop.compiler, submission.files, submission.spareSources, false);
  const SharedExecutable executable = project.build({&program})[0];
  if (!executable->built) {
    return {"", "",
            unbuiltStep(workshop, {}, executable->errors, submission.files, project.files())};
  }
  Request request{{input ? assignment.runCallWithInput : assignment.runCall},
                  program.driver.empty(),
                  std::nullopt};
  append(request.words, input ? Strings{*input} : Strings{});
  const Outcome outcome =
      Session(workshop.compiler, executable, assignment.limits)
          .runTogether({request}, mergeStreams, assignment.limits.stepSeconds)[0];
  Trial trial{outcome.out, outcome.err, std::nullopt};
  if (!outcome.finished()) {
    const Case none;
    std::vector<Verdict> verdicts = {{&none, outcome, std::nullopt, {}}};
    Diagnosis(workshop.catalogue(), assignment, "").diagnose({}, verdicts);
    trial.trouble.emplace().mistakes = {verdicts[0].mistake};
    Failure& failure = trial.trouble->failures.emplace_back();
    failure.input = "Your program did not finish.";
    failure.problem = problemWith(outcome, assignment.limits);
    failure.place = placeOfCrash(workshop, *executable, outcome.stack, submission.files);
    failure.mistake = verdicts[0].mistake.name;
  }
  return trial;
}

}  // namespace fenkit
