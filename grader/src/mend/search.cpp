#include "mend/search.hpp"

#include "judge/build_errors.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

// Two slips may share a line, and then they are one edit.
constexpr size_t kMaxRounds = kMaxEdits + 1;

constexpr double kMaxWorkSeconds = 40;

bool isRequired(const StepGroup& stepGroup) {
  return std::any_of(stepGroup.steps.begin(), stepGroup.steps.end(), [](const StepPlan& each) {
    return !each.step->extraCredit && each.step->scoring != Scoring::Tests;
  });
}

bool breaksOff(const StepResult& step) {
  return std::any_of(step.failures.begin(), step.failures.end(),
                     [](const Failure& failure) { return !failure.problem.empty(); });
}

// An early edit that gained a little may only have hidden part of what a later one mended.
GradedDraft withoutNeedlessEdits(Search& search, GradedDraft best) {
  // Two that undo each other can only go together.
  if (best.draft.edits().size() == kMaxEdits && !search.isSpent()) {
    if (GradedDraft last = search.grade(best.draft.without(0).without(0));
        last.record.score >= best.record.score) {
      return last;
    }
  }
  for (size_t edit = best.draft.edits().size() - 1; edit-- > 0 && !search.isSpent();) {
    if (GradedDraft fewer = search.grade(best.draft.without(edit));
        fewer.record.score >= best.record.score) {
      best = std::move(fewer);
    }
  }
  return best;
}

}  // namespace

void Search::throwIfStopped() const {
  throwIfInterrupted();
  if (keepGoing_ && !keepGoing_()) {
    throw Interrupted{0};
  }
}

bool Search::isSpent() const {
  return meter_.seconds() > kMaxWorkSeconds;
}

GradedDraft Search::grade(const Draft& draft) {
  throwIfStopped();
  Record record = grader_.gradeAsWritten(draft.submission());
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return {draft, std::move(record)};
}

std::optional<BuildError> Search::buildError(const Draft& draft, const Strings& flags) {
  const Plan& plan = grader_.plan();
  const Submission submission = draft.submission();
  for (const StepGroup& stepGroup : plan.stepGroups) {
    throwIfStopped();
    if (!isRequired(stepGroup)) {
      continue;
    }
    for (const auto& [name, program] :
         grader_.builder().tryBuild(stepGroup.programs, submission, {flags})) {
      if (!program->built) {
        const Files inputs = grader_.builder().inputsOf(stepGroup.programs, submission);
        Files own = inputs;
        std::erase_if(own,
                      [&](const auto& file) { return !submission.files.contains(file.first); });
        return explainBuildError(program->errors, own, inputs, {});
      }
    }
  }
  return std::nullopt;
}

SourceFiles Search::sources(const Draft& draft) const {
  Strings roots;
  for (const StepGroup& stepGroup : grader_.plan().stepGroups) {
    append(roots, isRequired(stepGroup) ? stepGroup.programs[0]->sources : Strings{});
  }
  for (const StudentFile& file : grader_.plan().assignment.files) {
    roots.push_back(file.required ? file.name : "");
  }
  return draft.sources(roots);
}

const BuildError* firstBuildError(const Record& record) {
  for (const StepResult& step : record.steps) {
    if (step.buildError && !step.extraCredit) {
      return &*step.buildError;
    }
  }
  return nullptr;
}

bool finishesSomething(const Record& before, const Record& after) {
  for (size_t i = 0; i < before.steps.size(); i++) {
    // It has only stepped around a crash or an endless loop.
    if (breaksOff(before.steps[i]) && !breaksOff(after.steps[i]) &&
        after.steps[i].score <= before.steps[i].score && !before.steps[i].extraCredit) {
      return false;
    }
  }
  for (size_t i = 0; i < before.steps.size(); i++) {
    if (!before.steps[i].extraCredit && before.steps[i].status != StepStatus::Passed &&
        after.steps[i].status == StepStatus::Passed) {
      return true;
    }
  }
  return firstBuildError(before) != nullptr && firstBuildError(after) == nullptr;
}

SearchResult searchForMend(Grader& grader, const Submission& submission, const Record& record,
                           const KeepGoing& keepGoing) {
  if (!hasBeenGraded(record.status)) {
    return {};
  }
  Search search(grader, keepGoing);
  GradedDraft now{Draft(submission), record};
  GradedDraft best = now;
  for (size_t round = 0;
       round < kMaxRounds && now.record.score < record.maxScore && !search.isSpent(); round++) {
    std::optional<GradedDraft> next = firstBuildError(now.record) != nullptr
                                          ? mendBuild(search, now)
                                          : mendBehaviour(search, now);
    if (!next) {
      break;
    }
    now = std::move(*next);
    // A few points can come by chance, so a mend must end with something whole.
    if (now.record.score > best.record.score && finishesSomething(best.record, now.record)) {
      now.draft.credit(best.record, now.record);
      best = now;
    }
  }
  if (best.draft.edits().empty()) {
    return {std::nullopt, std::move(search.suspects)};
  }
  best = withoutNeedlessEdits(search, std::move(best));
  return {Mend{best.record.score, best.draft.edits()}, {}};
}

std::optional<Mend> seekMend(Grader& grader, const Submission& submission, const Record& record,
                             const KeepGoing& keepGoing) {
  return searchForMend(grader, submission, record, keepGoing).mend;
}

}  // namespace fenkit
