#include "grade/examine.hpp"

#include <atomic>

#include "build/includes.hpp"
#include "judge/build_errors.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kCloserLooks = 4;  // For each step. Each costs a process.

std::vector<bool> accepts(const Strings& inputs, const Assignment& assignment,
                          ProgramRunner& runner) {
  const Call& call = assignment.calls.at(assignment.baseInputs.call);
  Batch batch;
  batch.mode.keepsAllOutput = false;
  for (const std::string& input : inputs) {
    batch.requests.push_back({{call.function, input}});
  }
  std::vector<bool> accepted;
  for (const Outcome& outcome : runner.run(assignment.baseInputs.program, batch)) {
    accepted.push_back(outcome.finished() && outcome.answer == call.usualAnswer);
  }
  return accepted;
}

// Of the inputs that the failed cases need from other steps, those that the submission refuses.
std::set<std::string> refusedPrerequisites(const std::vector<Verdict>& verdicts,
                                           const Assignment& assignment, ProgramRunner& runner) {
  Strings prerequisites;
  for (const Verdict& verdict : verdicts) {
    for (const std::string& input : verdict.passed() ? Strings{} : verdict.test.prerequisites()) {
      addOnce(prerequisites, input);
    }
  }
  const std::vector<bool> accepted = accepts(prerequisites, assignment, runner);
  std::set<std::string> refused;
  for (size_t i = 0; i < prerequisites.size(); i++) {
    if (!accepted[i]) {
      refused.insert(prerequisites[i]);
    }
  }
  return refused;
}

// An invalid input that came close, or crashed, is tried with its call's other function too. One
// that was accepted is not, or a program could accept everything first and refuse it all then.
void tryOtherFunction(std::vector<Verdict>& verdicts, const StepPlan& step, bool strict,
                      ProgramRunner& runner) {
  std::vector<Verdict*> again;
  std::vector<Case> cases;
  for (Verdict& verdict : verdicts) {
    if (isLimit(verdict.outcome.ending) && verdict.ran()) {
      break;
    }
    if (!verdict.passed() && verdict.test.kind().invalid &&
        !verdict.test.call().otherFunction.empty() &&
        (verdict.outcome.finished() ? verdict.credit > 0
                                    : verdict.outcome.ending != Ending::Exception)) {
      again.push_back(&verdict);
      cases.push_back(verdict.test);
    }
  }
  Batch batch = batchOf(cases, *step.step, *step.program);
  for (size_t i = 0; i < cases.size(); i++) {
    batch.requests[i].words[0] = cases[i].call().otherFunction;
  }
  std::vector<Verdict> second =
      judgeCases(cases, *step.step, runner.run(step.program->name, batch), strict);
  for (size_t i = 0; i < second.size(); i++) {
    if (second[i].credit > again[i]->credit) {
      *again[i] = std::move(second[i]);
    }
  }
}

// Runs the first failure of a few kinds alone, to learn where it throws and whether it takes the
// earlier cases to make it fail. That changes no credit.
void lookCloser(std::vector<Verdict>& verdicts, const StepPlan& step, bool strict,
                ProgramRunner& runner) {
  Strings tags;
  size_t passAlone = 0;
  for (Verdict& verdict : verdicts) {
    if (verdict.passed() || isLimit(verdict.outcome.ending) || step.program->driver.empty() ||
        tags.size() == kCloserLooks || hasItem(tags, verdict.test.kind().tag)) {
      continue;
    }
    tags.push_back(verdict.test.kind().tag);
    Batch batch = batchOf({verdict.test}, *step.step, *step.program);
    batch.mode.traceThrows = true;
    const Verdict alone =
        judgeCase(verdict.test, *step.step, runner.run(step.program->name, batch)[0], strict);
    verdict.onlyAfterOthers = alone.passed();
    passAlone += alone.passed() ? 1U : 0U;
    const bool cameOut = verdict.outcome.ending == Ending::Exception ||
                         (verdict.mismatch && verdict.mismatch->channel == Channel::Answer &&
                          verdict.outcome.answer != verdict.test.call().usualAnswer &&
                          !verdict.test.call().usualAnswer.empty());
    if (cameOut && symptomOf(alone) == symptomOf(verdict)) {
      verdict.outcome.stack = alone.outcome.stack;
    }
  }
  for (Verdict& verdict : verdicts) {
    verdict.onlyAfterOthers |= passAlone > 0 && passAlone == tags.size() && !verdict.passed();
  }
}

Findings findingsOfBuild(const StepGroup& stepGroup, const Assignment& assignment,
                         const Submission& submission, const Programs& programs) {
  Findings findings;
  Strings roots = stepGroup.programs[0]->sources;
  for (const StepPlan& step : stepGroup.steps) {
    const Executable& executable = *programs.at(step.program->name);
    const StudentFile* failed = assignment.file(executable.failedSource);
    findings.steps.push_back({step.step,
                              {},
                              executable.built ? std::nullopt : std::optional(executable.errors),
                              step.program->essential || (failed != nullptr && failed->required)});
    findings.warnings = executable.warnings;
    append(findings.repairs, sentencesOf(executable.repairs));
    append(roots, executable.linkedOthers);
    roots.push_back(step.program->driver);
  }
  findings.allFiles = reachableFrom(roots, withKitFiles(assignment, submission));
  findings.studentFiles = findings.allFiles;
  std::erase_if(findings.studentFiles,
                [&](const auto& file) { return !submission.files.contains(file.first); });
  return findings;
}

}  // namespace

std::vector<bool> acceptedBaseInputs(const Assignment& assignment, ProgramRunner& runner) {
  return runner.has(assignment.baseInputs.program)
             ? accepts(baseInputTexts(assignment), assignment, runner)
             : std::vector<bool>();
}

StepVerdicts examineStep(const StepPlan& step, const Plan& plan, const std::vector<bool>& accepted,
                         ProgramRunner& runner) {
  const Stopwatch stopwatch("run", step.step->name);
  const bool strict = plan.rules.strict;
  const std::vector<Case> cases = fitCases(plan.assignment, step.groups, accepted);
  std::vector<Verdict> verdicts =
      judgeCases(cases, *step.step,
                 runner.run(step.program->name, batchOf(cases, *step.step, *step.program)), strict);
  if (std::all_of(verdicts.begin(), verdicts.end(), std::mem_fn(&Verdict::passed))) {
    return {std::move(verdicts), 0};
  }
  tryOtherFunction(verdicts, step, strict, runner);
  // If no frame at all is accepted, there is no telling whose fault a failure is.
  const std::set<std::string> refused =
      std::count(accepted.begin(), accepted.end(), true) > 0
          ? refusedPrerequisites(verdicts, plan.assignment, runner)
          : std::set<std::string>();
  StepVerdicts result = withinReach(std::move(verdicts), refused);
  lookCloser(result.counted, step, strict, runner);
  return result;
}

void findPlaces(const std::vector<Verdict*>& verdicts, const Runnable& program,
                const Files& studentFiles, const Sandbox& sandbox) {
  std::set<std::string> addresses;
  for (const Verdict* verdict : verdicts) {
    addresses.insert(verdict->outcome.stack.begin(), verdict->outcome.stack.end());
  }
  Strings asked(addresses.begin(), addresses.end());
  asked.resize(std::min<size_t>(asked.size(), 1000));  // They have to fit on a command line.
  const std::map<std::string, SourceLine> lines = findLines(sandbox, program, asked, studentFiles);
  for (Verdict* verdict : verdicts) {
    for (const std::string& address : verdict->outcome.stack) {
      if (verdict->place.file.empty() && lines.contains(address)) {
        verdict->place = placeIn(studentFiles, lines.at(address).file, lines.at(address).line);
      }
    }
  }
}

Findings examine(const StepGroup& stepGroup, const Plan& plan, const Submission& submission,
                 const Programs& programs, Builder& builder, const Sandbox& sandbox) {
  Findings findings = findingsOfBuild(stepGroup, plan.assignment, submission, programs);
  // Each lane starts a sandbox, which pays only on a core that has nothing else to do.
  const size_t lanes = std::clamp<size_t>(plan.options.manyAtOnce ? 1 : CoreTicket::unused(), 1,
                                          stepGroup.steps.size());
  std::atomic<size_t> next = 0;
  forEachInParallel(lanes, lanes, [&](size_t) {
    ProgramRunner runner(programs, builder, sandbox, plan.rules.limits);
    std::optional<std::vector<bool>> accepted;
    for (size_t i = next++; i < stepGroup.steps.size(); i = next++) {
      const StepPlan& step = stepGroup.steps[i];
      if (!runner.has(step.program->name)) {
        continue;
      }
      if (step.step->usesBaseInput() && !accepted) {
        accepted = acceptedBaseInputs(plan.assignment, runner);
      }
      findings.steps[i].verdicts = examineStep(
          step, plan, step.step->usesBaseInput() ? *accepted : std::vector<bool>(), runner);
    }
  });

  std::map<const Executable*, std::vector<Verdict*>> withStacks;
  for (StepFindings& found : findings.steps) {
    for (Verdict& verdict : found.verdicts.counted) {
      if (!verdict.passed() && !verdict.outcome.stack.empty()) {
        withStacks[programs.at(found.step->program).get()].push_back(&verdict);
      }
    }
  }
  for (const auto& [executable, verdicts] : withStacks) {
    findPlaces(verdicts, executable->runnable, findings.studentFiles, sandbox);
  }
  return findings;
}

}  // namespace fenkit
