#include "mend/combined_program.hpp"

#include "build/diagnostics.hpp"
#include "mend/edited_work.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// An error inside a template is reported only for its first use, so one pass may not find all.
constexpr int kMaxPasses = 5;

Strings quietFlags(const Toolchain& toolchain) {
  return toolchain.isClang ? Strings{"-w", "-g0", "-ferror-limit=0", "-fno-caret-diagnostics"}
                           : Strings{"-w", "-g0", "-fno-sanitize=undefined", "-fmax-errors=0",
                                     "-fno-diagnostics-show-caret"};
}

// A source of the student's own becomes one of the program's, or its errors would go unreported.
Programs buildCombined(Builder& builder, const StepGroup& stepGroup, Submission submission,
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
  return builder.build(pointers, submission, flags);
}

// Returns how many it removed.
size_t removeBlamed(std::map<size_t, Alternative>& alternatives, const CombinedSources& sources,
                    const std::string& errors) {
  size_t removed = 0;
  for (const Diagnostic& each : parseDiagnostics(errors)) {
    if (each.kind != Diagnostic::Kind::Note || each.message.starts_with("in instantiation")) {
      const auto [first, last] = sources.editsByLine.equal_range({each.file, each.line});
      std::for_each(first, last,
                    [&](const auto& blamed) { removed += alternatives.erase(blamed.second); });
    }
  }
  return removed;
}

}  // namespace

CombinedProgram::CombinedProgram(Grader& grader, const std::vector<const StepGroup*>& stepGroups,
                                 Submission submission, const EditCombiner& combiner,
                                 std::map<size_t, Alternative> alternatives)
    : grader_(grader), alternatives_(std::move(alternatives)) {
  const Stopwatch stopwatch("combine-edits", std::to_string(alternatives_.size()));
  const Strings flags = quietFlags(grader.builder().toolchain());
  const Files original = submission.files;
  for (int pass = 0; pass < kMaxPasses; pass++) {
    const CombinedSources sources = combiner.combine(alternatives_);
    submission.files = sources.files;
    submission.files.insert(original.begin(), original.end());
    std::vector<Programs> built(stepGroups.size());
    forEachInParallel(stepGroups.size(), stepGroups.size(), [&](size_t i) {
      built[i] = buildCombined(grader.builder(), *stepGroups[i], submission, flags);
    });
    Programs all;
    std::string errors;
    for (const Programs& programs : built) {
      all.insert(programs.begin(), programs.end());
      const auto failed = std::ranges::find_if(
          programs, [](const auto& program) { return !program.second->built; });
      errors += failed == programs.end() ? "" : failed->second->errors + "\n";
    }
    if (errors.empty()) {
      programs_ = std::move(all);
      return;
    }
    if (removeBlamed(alternatives_, sources, errors) == 0) {
      break;
    }
  }
  alternatives_.clear();
}

ProgramRunner CombinedProgram::runner(const CaseLimits& limits) const {
  return {programs_, grader_.builder(), grader_.sandbox(), limits};
}

std::vector<Outcome> CombinedProgram::outcomesOf(ProgramRunner& runner, const StepCases& cases,
                                                 bool withMarks) const {
  const auto canShare = [&](const StepPlan& one, const StepPlan& other) {
    return &one == &other ||
           (programs_.at(one.program->name) == programs_.at(other.program->name) &&
            !one.step->wholeRun && !other.step->wholeRun);
  };
  std::vector<Outcome> outcomes;
  for (size_t next = 0; next < cases.size();) {
    const StepPlan& step = *cases[next].step;
    const size_t first = next;
    std::vector<Case> shared;
    for (; next < cases.size() && canShare(step, *cases[next].step); next++) {
      shared.push_back(cases[next].test);
    }
    Batch batch = batchOf(shared, *step.step, *step.program);
    batch.mode.traceMarks = withMarks;
    for (size_t i = 0; i < shared.size(); i++) {
      const size_t edit = std::max(cases[first + i].edit, runner.edit());
      batch.requests[i].edit = static_cast<uint32_t>(edit);
      if (edit != 0) {
        batch.requests[i].family = &alternatives_.at(edit);  // A crash says enough.
      }
    }
    for (Outcome& outcome : runner.run(step.program->name, std::move(batch))) {
      outcomes.push_back(std::move(outcome));
    }
  }
  return outcomes;
}

std::vector<Verdict> CombinedProgram::run(ProgramRunner& runner, const StepCases& cases) const {
  std::vector<Verdict> verdicts;
  for (Outcome& outcome : outcomesOf(runner, cases, false)) {
    const StepCase& each = cases[verdicts.size()];
    verdicts.push_back(
        judgeCase(each.test, *each.step->step, std::move(outcome), grader_.plan().rules.strict));
  }
  return verdicts;
}

Coverage CombinedProgram::coverage(ProgramRunner& runner, const StepCases& cases) const {
  Coverage marks;
  for (const Outcome& outcome : outcomesOf(runner, cases, true)) {
    marks.insert(outcome.marks.begin(), outcome.marks.end());
  }
  return marks;
}

}  // namespace fenkit
