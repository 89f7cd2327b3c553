#include "mend/evidence.hpp"

#include "grade/step_runner.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kFailingProbesOfAStep = 3;
constexpr size_t kSampleOfAGroup = 3;
constexpr size_t kMissesToLearn = 3;

// A step's cases by group, split by how they went.
struct SortedStep {
  const StepPlan* plan = nullptr;
  bool fails = false;
  bool hangs = false;
  Probes all;
  std::vector<Probes> failing;
  std::vector<Probes> passing;
  Coverage ofFailing;
  Coverage ofPassing;
};

std::vector<Probes> byGroup(const Probes& probes) {
  std::vector<Probes> groups;
  for (const Probe& probe : probes) {
    if (groups.empty() || groups.back()[0].test.group != probe.test.group) {
      groups.emplace_back();
    }
    groups.back().push_back(probe);
  }
  return groups;
}

Probes someOfEach(const std::vector<Probes>& groups) {
  Probes probes;
  for (const Probes& group : groups) {
    append(probes, spreadOver(group, kSampleOfAGroup));
  }
  return probes;
}

// The first passing case of each sort goes ahead, since a fault may show only in a second call.
Probes fewOf(const SortedStep& step) {
  Probes probes;
  for (const bool invalid : {false, true}) {
    const auto group =
        std::find_if(step.passing.begin(), step.passing.end(),
                     [&](const Probes& each) { return each[0].test.kind().invalid == invalid; });
    if (group != step.passing.end()) {
      probes.push_back(group->front());
    }
  }
  for (const Probes& group : spreadOver(step.failing, kFailingProbesOfAStep)) {
    probes.push_back(group[0]);
  }
  return probes;
}

void runStep(SortedStep& step, const Sifter& sifter, ProgramRunner& runner, const Plan& plan,
             const std::vector<bool>& accepted) {
  const bool isOneRun = step.plan->step->wholeRun;
  for (const Case& test : fitCases(plan.assignment, step.plan->step->groups, accepted)) {
    step.all.push_back({step.plan, test});
  }
  const Probes probes = step.fails || isOneRun ? step.all : someOfEach(byGroup(step.all));
  Probes failing;
  Probes passing;
  for (const Verdict& verdict : sifter.run(runner, probes)) {
    step.hangs = step.hangs || (verdict.ran() && isLimit(verdict.outcome.ending));
    if (verdict.ran()) {
      (verdict.passed() ? passing : failing).push_back({step.plan, verdict.test});
    }
  }
  step.failing = byGroup(failing);
  step.passing = byGroup(passing);
  step.ofPassing = sifter.coverage(runner, someOfEach(step.passing));
  if (step.fails) {
    step.ofFailing =
        sifter.coverage(runner, someOfEach(spreadOver(step.failing, 2 * kFailingProbesOfAStep)));
  }
}

std::vector<bool> passesOf(const Sifter& sifter, ProgramRunner& runner, const Probes& probes) {
  std::vector<bool> passed;
  for (const Verdict& verdict : sifter.run(runner, probes)) {
    passed.push_back(verdict.passed());
  }
  return passed;
}

void measure(Evidence& evidence, const Sifter& sifter, ProgramRunner& runner) {
  runner.obey(0);
  for (Checklist* checklist : {&evidence.few, &evidence.sample}) {
    checklist->passed = passesOf(sifter, runner, checklist->probes);
  }
}

bool runsOnlyInFailures(const Evidence& evidence, size_t mark) {
  return mark != 0 && std::none_of(evidence.ofPassing.begin(), evidence.ofPassing.end(),
                                   [&](const Coverage& step) { return step.contains(mark); });
}

}  // namespace

std::vector<const StepGroup*> failingStepGroups(const Plan& plan, const Record& record) {
  std::vector<const StepGroup*> stepGroups;
  for (const StepGroup& stepGroup : plan.stepGroups) {
    if (std::any_of(stepGroup.steps.begin(), stepGroup.steps.end(), [&](const StepPlan& each) {
          return each.step->scoring != Scoring::Tests && failsForPoints(*each.step, record);
        })) {
      stepGroups.push_back(&stepGroup);
    }
  }
  return stepGroups;
}

Evidence gatherEvidence(const Sifter& sifter, const std::vector<const StepGroup*>& stepGroups,
                        const Plan& plan, const Record& record, const CaseLimits& limits) {
  const Stopwatch stopwatch("evidence");
  std::vector<SortedStep> steps;
  for (const StepGroup* stepGroup : stepGroups) {
    for (const StepPlan& step : stepGroup->steps) {
      steps.emplace_back().plan = &step;
      steps.back().fails = failsForPoints(*step.step, record);
    }
  }
  ProgramRunner runner = sifter.runner(limits);
  const bool usesBaseInput = std::any_of(steps.begin(), steps.end(), [](const SortedStep& each) {
    return each.plan->step->usesBaseInput();
  });
  const std::vector<bool> accepted =
      usesBaseInput ? acceptedBaseInputs(plan.assignment, runner) : std::vector<bool>();
  Evidence evidence;
  Probes wholeRuns;
  for (SortedStep& step : steps) {
    runStep(step, sifter, runner, plan, accepted);
    const bool isOneRun = step.plan->step->wholeRun;
    if (step.fails && !step.failing.empty()) {
      append(isOneRun ? wholeRuns : evidence.few.probes, isOneRun ? step.all : fewOf(step));
      append(evidence.all, step.all);
    }
    append(evidence.sample.probes, isOneRun ? step.all : someOfEach(step.passing));
    append(evidence.sample.probes, isOneRun || !step.fails ? Probes{} : someOfEach(step.failing));
    evidence.ofFailing.insert(step.ofFailing.begin(), step.ofFailing.end());
    evidence.ofPassing.push_back(step.ofPassing);
    evidence.hangs = evidence.hangs || step.hangs;
  }
  // A whole run costs processes of its own, so it serves only where nothing else fails.
  evidence.few.probes = evidence.few.probes.empty() ? wholeRuns : evidence.few.probes;
  measure(evidence, sifter, runner);
  return evidence;
}

Tally tallyOf(const Sifter& sifter, ProgramRunner& runner, const Checklist& checklist) {
  const std::vector<bool> passed = passesOf(sifter, runner, checklist.probes);
  Tally tally;
  for (size_t i = 0; i < passed.size(); i++) {
    const bool counts = !checklist.probes[i].step->step->extraCredit;
    tally.gained += counts && passed[i] && !checklist.passed[i] ? 1U : 0U;
    tally.lost += !passed[i] && checklist.passed[i] ? 1U : 0U;
    tally.stillFailing += counts && !passed[i] ? 1U : 0U;
  }
  return tally;
}

void learnFromMiss(Evidence& evidence, const Sifter& sifter, ProgramRunner& runner) {
  const std::vector<Verdict> verdicts = sifter.run(runner, evidence.all);
  Probes missed;
  for (size_t i = 0; i < verdicts.size(); i++) {
    if (verdicts[i].ran() && !verdicts[i].passed() && !evidence.all[i].step->step->wholeRun) {
      missed.push_back(evidence.all[i]);
    }
  }
  append(evidence.few.probes, spreadOver(missed, kMissesToLearn));
  append(evidence.sample.probes, someOfEach(byGroup(missed)));
  measure(evidence, sifter, runner);
}

void addCoverageLeads(Leads& leads, const Evidence& evidence,
                      const std::vector<MarkedLines>& marks) {
  for (const size_t mark : evidence.ofFailing) {
    const auto steps = static_cast<size_t>(
        std::count_if(evidence.ofPassing.begin(), evidence.ofPassing.end(),
                      [&](const Coverage& step) { return step.contains(mark); }));
    if (mark != 0 && mark < marks.size() && 2 * steps <= evidence.ofPassing.size()) {
      for (size_t line = marks[mark].firstLine; line <= marks[mark].lastLine; line++) {
        leads.add(marks[mark].file, line, steps == 0 ? 0 : 1);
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
