#include "mend/sifter.hpp"

#include "mend/draft.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// An error inside a template is reported only for its first use, so one pass may not find all.
constexpr int kMaxPasses = 5;

Strings siftingFlags(const Toolchain& toolchain) {
  return toolchain.isClang ? Strings{"-w", "-g0", "-ferror-limit=0", "-fno-caret-diagnostics"}
                           : Strings{"-w", "-g0", "-fmax-errors=0", "-fno-diagnostics-show-caret"};
}

// A source of the student's own becomes one of the program's, or its errors would go unreported.
Programs buildWoven(Builder& builder, const StepGroup& stepGroup, Submission submission,
                    const Strings& flags) {
  std::vector<Program> programs;
  std::vector<const Program*> pointers;
  const Strings helpers = helperSources(stepGroup.programs[0]->sources, submission);
  programs.reserve(stepGroup.programs.size());
  for (const Program* program : stepGroup.programs) {
    append(programs.emplace_back(*program).sources, helpers);
    pointers.push_back(&programs.back());
  }
  std::erase_if(submission.otherSources, [&](const auto& name) { return hasItem(helpers, name); });
  return builder.tryBuild(pointers, submission, {flags});
}

// Returns how many it removed.
size_t removeBlamed(std::map<size_t, Seat>& seats, const Woven& woven, const std::string& errors) {
  static const Pattern place(
      R"(^(?:\./)?([^\s:]+):(\d{1,9}):\d+: +(?!warning: |note: (?!in instantiation)))");
  size_t removed = 0;
  for (const std::string& line : splitLines(errors)) {
    if (const std::optional<Strings> parts = place.search(line)) {
      const auto [first, last] =
          woven.editsByLine.equal_range({(*parts)[1], std::stoul((*parts)[2])});
      std::for_each(first, last,
                    [&](const auto& blamed) { removed += seats.erase(blamed.second); });
    }
  }
  return removed;
}

}  // namespace

Sifter::Sifter(Grader& grader, const std::vector<const StepGroup*>& stepGroups,
               Submission submission, const Weaver& weaver, std::map<size_t, Seat> seats)
    : grader_(grader), seats_(std::move(seats)) {
  const Stopwatch stopwatch("weave", std::to_string(seats_.size()));
  const Strings flags = siftingFlags(grader.builder().toolchain());
  const Files original = submission.files;
  for (int pass = 0; pass < kMaxPasses; pass++) {
    const Woven woven = weaver.weave(seats_);
    submission.files = woven.files;
    submission.files.insert(original.begin(), original.end());
    std::vector<Programs> built(stepGroups.size());
    forEachInParallel(stepGroups.size(), stepGroups.size(), [&](size_t i) {
      built[i] = buildWoven(grader.builder(), *stepGroups[i], submission, flags);
    });
    Programs all;
    std::string errors;
    for (const Programs& programs : built) {
      all.insert(programs.begin(), programs.end());
      const auto failed = std::find_if(programs.begin(), programs.end(),
                                       [](const auto& program) { return !program.second->built; });
      errors += failed == programs.end() ? "" : failed->second->errors + "\n";
    }
    if (errors.empty()) {
      programs_ = std::move(all);
      return;
    }
    if (removeBlamed(seats_, woven, errors) == 0) {
      break;
    }
  }
  seats_.clear();
}

ProgramRunner Sifter::runner(const CaseLimits& limits) const {
  return {programs_, grader_.builder(), grader_.sandbox(), limits};
}

std::vector<Outcome> Sifter::outcomesOf(ProgramRunner& runner, const Probes& probes,
                                        bool withMarks) const {
  const auto canShare = [&](const StepPlan& one, const StepPlan& other) {
    return &one == &other ||
           (programs_.at(one.program->name) == programs_.at(other.program->name) &&
            !one.step->wholeRun && !other.step->wholeRun);
  };
  std::vector<Outcome> outcomes;
  for (size_t next = 0; next < probes.size();) {
    const StepPlan& step = *probes[next].step;
    std::vector<Case> cases;
    for (; next < probes.size() && canShare(step, *probes[next].step); next++) {
      cases.push_back(probes[next].test);
    }
    Batch batch = batchOf(cases, *step.step, *step.program);
    batch.mode.traceMarks = withMarks;
    for (Request& request : batch.requests) {
      request.family = runner.edit() != 0 ? this : request.family;  // A crash says enough.
    }
    for (Outcome& outcome : runner.run(step.program->name, std::move(batch))) {
      outcomes.push_back(std::move(outcome));
    }
  }
  return outcomes;
}

std::vector<Verdict> Sifter::run(ProgramRunner& runner, const Probes& probes) const {
  std::vector<Verdict> verdicts;
  for (Outcome& outcome : outcomesOf(runner, probes, false)) {
    const Probe& probe = probes[verdicts.size()];
    verdicts.push_back(
        judgeCase(probe.test, *probe.step->step, std::move(outcome), grader_.plan().rules.strict));
  }
  return verdicts;
}

Coverage Sifter::coverage(ProgramRunner& runner, const Probes& probes) const {
  Coverage marks;
  for (const Outcome& outcome : outcomesOf(runner, probes, true)) {
    marks.insert(outcome.marks.begin(), outcome.marks.end());
  }
  return marks;
}

}  // namespace fenkit
