#include "mend/evidence.hpp"

#include "grade/step_runner.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kFailingCasesOfAStep = 3;
constexpr size_t kSampleOfAGroup = 3;
constexpr size_t kMissesToLearn = 3;

// A step's cases by group, split by how they went.
struct SortedStep {
  const StepPlan* plan = nullptr;
  bool fails = false;
  bool hangs = false;
  StepCases all;
  std::vector<StepCases> failing;
  std::vector<StepCases> passing;
  Coverage ofFailing;
  Coverage ofPassing;
};

std::vector<StepCases> byGroup(const StepCases& cases) {
  std::vector<StepCases> groups;
  for (const StepCase& each : cases) {
    if (groups.empty() || groups.back()[0].test.group != each.test.group) {
      groups.emplace_back();
    }
    groups.back().push_back(each);
  }
  return groups;
}

StepCases someOfEach(const std::vector<StepCases>& groups) {
  StepCases cases;
  for (const StepCases& group : groups) {
    append(cases, spreadOver(group, kSampleOfAGroup));
  }
  return cases;
}

// The first passing case of each sort goes ahead, since a fault may show only in a second call.
StepCases fewOf(const SortedStep& step) {
  StepCases cases;
  for (const bool invalid : {false, true}) {
    const auto group = std::ranges::find_if(step.passing, [&](const StepCases& each) {
      return each[0].test.kind().invalid == invalid;
    });
    if (group != step.passing.end()) {
      cases.push_back(group->front());
    }
  }
  for (const StepCases& group : spreadOver(step.failing, kFailingCasesOfAStep)) {
    cases.push_back(group[0]);
  }
  return cases;
}

void runStep(SortedStep& step, const CombinedProgram& combined, ProgramRunner& runner,
             const Plan& plan, const std::vector<bool>& accepted) {
  const bool isOneRun = step.plan->step->wholeRun;
  for (const Case& test : fitCases(plan.assignment, step.plan->step->groups, accepted)) {
    step.all.push_back({step.plan, test});
  }
  const StepCases cases = step.fails || isOneRun ? step.all : someOfEach(byGroup(step.all));
  StepCases failing;
  StepCases passing;
  for (const Verdict& verdict : combined.run(runner, cases)) {
    step.hangs = step.hangs || (verdict.ran() && isLimit(verdict.outcome.ending));
    if (verdict.ran()) {
      (verdict.passed() ? passing : failing).push_back({step.plan, verdict.test});
    }
  }
  step.failing = byGroup(failing);
  step.passing = byGroup(passing);
  step.ofPassing = combined.coverage(runner, someOfEach(step.passing));
  if (step.fails) {
    step.ofFailing =
        combined.coverage(runner, someOfEach(spreadOver(step.failing, 2 * kFailingCasesOfAStep)));
  }
}

void measure(Evidence& evidence, const CombinedProgram& combined, ProgramRunner& runner) {
  runner.selectEdit(0);
  for (Checklist* checklist : {&evidence.few, &evidence.sample}) {
    checklist->passed.clear();
    for (const Verdict& verdict : combined.run(runner, checklist->cases)) {
      checklist->passed.push_back(verdict.passed());
    }
  }
}

Tally tallyOf(std::span<const Verdict> verdicts, const Checklist& checklist) {
  Tally tally;
  for (size_t i = 0; i < verdicts.size(); i++) {
    const bool passes = verdicts[i].passed();
    const Ending ending = verdicts[i].outcome.ending;
    tally.timesOut = tally.timesOut || ending == Ending::Timeout || ending == Ending::StepTimeout ||
                     ending == Ending::Stalled;
    const bool counts = !checklist.cases[i].step->step->extraCredit;
    tally.gained += counts && passes && !checklist.passed[i] ? 1U : 0U;
    tally.lost += !passes && checklist.passed[i] ? 1U : 0U;
    tally.stillFailing += counts && !passes ? 1U : 0U;
  }
  return tally;
}

bool runsOnlyInFailures(const Evidence& evidence, size_t mark) {
  return mark != 0 && std::ranges::none_of(evidence.ofPassing, [&](const Coverage& step) {
           return step.contains(mark);
         });
}

}  // namespace

std::vector<const StepGroup*> failingStepGroups(const Plan& plan, const Record& record) {
  std::vector<const StepGroup*> stepGroups;
  for (const StepGroup& stepGroup : plan.stepGroups) {
    if (std::ranges::any_of(stepGroup.steps, [&](const StepPlan& each) {
          return each.step->scoring != Scoring::Tests && failsForPoints(*each.step, record);
        })) {
      stepGroups.push_back(&stepGroup);
    }
  }
  return stepGroups;
}

Evidence gatherEvidence(const CombinedProgram& combined,
                        const std::vector<const StepGroup*>& stepGroups, const Plan& plan,
                        const Record& record, const CaseLimits& limits) {
  const Stopwatch stopwatch("evidence");
  std::vector<SortedStep> steps;
  for (const StepGroup* stepGroup : stepGroups) {
    for (const StepPlan& step : stepGroup->steps) {
      const auto result = std::ranges::find(record.steps, step.step->name, &StepResult::name);
      if (!result->notStarted) {
        steps.emplace_back().plan = &step;
        steps.back().fails = failsForPoints(*step.step, record);
      }
    }
  }
  ProgramRunner runner = combined.runner(limits);
  const bool usesBaseInput = std::ranges::any_of(
      steps, [](const SortedStep& each) { return each.plan->step->usesBaseInput(); });
  const std::vector<bool> accepted =
      usesBaseInput ? acceptedBaseInputs(plan.assignment, runner) : std::vector<bool>();
  Evidence evidence;
  StepCases wholeRuns;
  for (SortedStep& step : steps) {
    runStep(step, combined, runner, plan, accepted);
    const bool isOneRun = step.plan->step->wholeRun;
    if (step.fails && !step.failing.empty()) {
      append(isOneRun ? wholeRuns : evidence.few.cases, isOneRun ? step.all : fewOf(step));
      append(evidence.all, step.all);
    }
    append(evidence.sample.cases, isOneRun ? step.all : someOfEach(step.passing));
    append(evidence.sample.cases, isOneRun || !step.fails ? StepCases{} : someOfEach(step.failing));
    evidence.ofFailing.insert(step.ofFailing.begin(), step.ofFailing.end());
    evidence.ofPassing.push_back(step.ofPassing);
    evidence.hangs = evidence.hangs || step.hangs;
  }
  // A whole run costs processes of its own, so it serves only where nothing else fails.
  evidence.few.cases = evidence.few.cases.empty() ? wholeRuns : evidence.few.cases;
  measure(evidence, combined, runner);
  return evidence;
}

Tally tallyOf(const CombinedProgram& combined, ProgramRunner& runner, const Checklist& checklist) {
  return tallyOf(combined.run(runner, checklist.cases), checklist);
}

std::set<size_t> uselessAmong(const std::vector<size_t>& edits, const CombinedProgram& combined,
                              ProgramRunner& runner, const Checklist& checklist) {
  StepCases cases;
  for (const size_t edit : edits) {
    for (const StepCase& each : checklist.cases) {
      cases.push_back({each.step, each.test, edit});
    }
  }
  const std::vector<Verdict> verdicts = combined.run(runner, cases);
  const size_t count = checklist.cases.size();
  std::set<size_t> useless;
  for (size_t i = 0; i < edits.size(); i++) {
    const std::span own(&verdicts[i * count], count);
    // A limit that one edit passes leaves all later ones untried.
    if (std::ranges::any_of(
            own, [](const Verdict& each) { return each.ran() && isLimit(each.outcome.ending); })) {
      break;
    }
    if (!tallyOf(own, checklist).isGain()) {
      useless.insert(edits[i]);
    }
  }
  return useless;
}

void learnFromMiss(Evidence& evidence, const CombinedProgram& combined, ProgramRunner& runner) {
  const std::vector<Verdict> verdicts = combined.run(runner, evidence.all);
  StepCases missed;
  for (size_t i = 0; i < verdicts.size(); i++) {
    if (verdicts[i].ran() && !verdicts[i].passed() && !evidence.all[i].step->step->wholeRun) {
      missed.push_back(evidence.all[i]);
    }
  }
  append(evidence.few.cases, spreadOver(missed, kMissesToLearn));
  append(evidence.sample.cases, someOfEach(byGroup(missed)));
  measure(evidence, combined, runner);
}

void addCoverageDistances(LineDistances& distances, const Evidence& evidence,
                          const std::vector<MarkedLines>& marks) {
  for (const size_t mark : evidence.ofFailing) {
    const auto steps = static_cast<size_t>(std::ranges::count_if(
        evidence.ofPassing, [&](const Coverage& step) { return step.contains(mark); }));
    if (mark != 0 && mark < marks.size() && 2 * steps <= evidence.ofPassing.size()) {
      for (size_t line = marks[mark].firstLine; line <= marks[mark].lastLine; line++) {
        distances.add(marks[mark].file, line, steps == 0 ? 0 : 1);
      }
    }
  }
}

std::vector<Place> suspectsOf(const Evidence& evidence, const std::vector<MarkedLines>& marks,
                              const SourceFiles& files) {
  std::vector<Place> suspects;
  for (const size_t number : evidence.ofFailing) {
    if (number < marks.size() && runsOnlyInFailures(evidence, number)) {
      const MarkedLines& mark = marks[number];
      const SourceFile& file = fileNamed(files, mark.file);
      if (suspects.empty() || suspects.back().file != mark.file ||
          suspects.back().line != mark.firstLine) {
        suspects.push_back({mark.file, mark.firstLine, 0, file.line(mark.firstLine).of(file.text)});
      }
    }
  }
  return suspects;
}

}  // namespace fenkit
