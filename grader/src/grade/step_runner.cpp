#include "grade/step_runner.hpp"

#include "assignment/test_steps.hpp"
#include "judge/build_errors.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kTracedFailures = 4;  // For each step. Each costs a process.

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

// A parameterised or typed test becomes a case for each instance. They share its weight.
std::vector<Case> withEachInstance(std::vector<Case> cases, ProgramRunner& runner) {
  std::vector<Case> all;
  std::map<std::string, Strings> listed;
  for (Case& test : cases) {
    const CaseGroup& group = test.kind();
    const size_t before = all.size();
    if (group.hasInstances && !listed.contains(group.program)) {
      listed[group.program] = listTests(group.program, runner);
    }
    for (const std::string& name : group.hasInstances ? listed[group.program] : Strings{}) {
      if (isInstanceOf(name, group.inputs[0])) {
        CaseGroup instance = group;
        instance.inputs = {name};
        instance.hasInstances = false;
        all.push_back(caseOnItsOwn(std::move(instance), test.call()));
      }
    }
    if (all.size() == before) {
      all.push_back(std::move(test));
    }
  }
  return all;
}

}  // namespace

Strings listTests(const std::string& program, ProgramRunner& runner) {
  static const Pattern suiteOrTest(R"(^(?:([\w/]+\.)|  ([\w/]+))(?:  #.*)?$)");
  Batch batch{{{{"./program", "--gtest_list_tests"}}}, {.wholeProgram = true}};
  batch.apart = true;
  Strings tests;
  std::string suite;
  for (const std::string& line : splitLines(runner.run(program, batch)[0].out)) {
    const Strings parts = suiteOrTest.search(line).value_or(Strings(3));
    suite = parts[1].empty() ? suite : parts[1];
    if (!parts[2].empty() && !contains(suite + parts[2], "DISABLED_")) {
      tests.push_back(suite + parts[2]);
    }
  }
  return tests;
}

std::vector<bool> acceptedBaseInputs(const Assignment& assignment, ProgramRunner& runner) {
  return runner.has(assignment.baseInputs.program)
             ? accepts(baseInputTexts(assignment), assignment, runner)
             : std::vector<bool>();
}

StepOutcomes StepRunner::run(const StepPlan& step) {
  if (!runner_.has(step.program->name) && step.program->tests.empty()) {
    return {step.step};
  }
  const bool usesBaseInput = step.step->usesBaseInput();
  if (usesBaseInput && !accepted_) {
    accepted_ = acceptedBaseInputs(plan_.assignment, runner_);
  }
  const Stopwatch stopwatch("run", step.step->name);
  const std::vector<bool> accepted = usesBaseInput ? *accepted_ : std::vector<bool>();
  StepOutcomes seen{step.step, fitCases(plan_.assignment, step.groups, accepted)};
  seen.cases = withEachInstance(std::move(seen.cases), runner_);
  seen.outcomes = runner_.run(step.program->name, batchOf(seen.cases, *step.step, *step.program));

  std::map<size_t, double> failed;  // The credit of each, by its index.
  for (size_t i = 0; i < seen.cases.size(); i++) {
    const double credit = creditOf(seen.cases[i], *step.step, seen.outcomes[i], plan_.rules.strict);
    if (credit < 1) {
      failed[i] = credit;
    }
  }
  tryOtherFunction(step, failed, seen);
  // If no base input at all is accepted, there is no telling whose fault a failure is.
  if (std::count(accepted.begin(), accepted.end(), true) > 0) {
    tryPrerequisites(failed, seen);
  }
  return seen;
}

// An invalid input that came close, or crashed, is tried with its call's other function too. One
// that was accepted is not, or a program could accept everything first and refuse it all then.
void StepRunner::tryOtherFunction(const StepPlan& step, const std::map<size_t, double>& failed,
                                  StepOutcomes& seen) {
  std::vector<size_t> indexes;
  std::vector<Case> cases;
  for (const auto& [i, credit] : failed) {
    const Case& test = seen.cases[i];
    const Ending ending = seen.outcomes[i].ending;
    if (isLimit(ending) && ending != Ending::Skipped) {
      break;
    }
    if (test.kind().invalid && !test.call().otherFunction.empty() &&
        (ending == Ending::Finished ? credit > 0 : ending != Ending::Exception)) {
      indexes.push_back(i);
      cases.push_back(test);
    }
  }
  Batch batch = batchOf(cases, *step.step, *step.program);
  for (size_t i = 0; i < cases.size(); i++) {
    batch.requests[i].words[0] = cases[i].call().otherFunction;
  }
  std::vector<Outcome> outcomes = runner_.run(step.program->name, batch);
  for (size_t i = 0; i < cases.size(); i++) {
    seen.secondTries[indexes[i]] = std::move(outcomes[i]);
  }
}

// Does the submission refuse an input that a failed case needs from another step?
void StepRunner::tryPrerequisites(const std::map<size_t, double>& failed, StepOutcomes& seen) {
  Strings inputs;
  for (const auto& [i, credit] : failed) {
    for (const std::string& input : seen.cases[i].prerequisites()) {
      addOnce(inputs, input);
    }
  }
  const std::vector<bool> accepted = accepts(inputs, plan_.assignment, runner_);
  for (size_t i = 0; i < inputs.size(); i++) {
    if (!accepted[i]) {
      seen.refused.insert(inputs[i]);
    }
  }
}

void StepRunner::traceFailures(const StepPlan& step, std::vector<Verdict>& verdicts) {
  if (step.program->driver.empty() || step.step->scoring == Scoring::Tests) {
    return;
  }
  Strings tags;
  size_t passAlone = 0;
  for (Verdict& verdict : verdicts) {
    if (verdict.passed() || isLimit(verdict.outcome.ending) || tags.size() == kTracedFailures ||
        hasItem(tags, verdict.test.kind().tag)) {
      continue;
    }
    tags.push_back(verdict.test.kind().tag);
    Batch batch = batchOf({verdict.test}, *step.step, *step.program);
    batch.mode.traceThrows = true;
    const Verdict alone = judgeCase(verdict.test, *step.step,
                                    runner_.run(step.program->name, batch)[0], plan_.rules.strict);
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

}  // namespace fenkit
