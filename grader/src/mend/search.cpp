#include "mend/search.hpp"

#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

// Two slips may share a line, and then they are one edit.
constexpr size_t kMaxRounds = kMaxEdits + 1;

// An early edit that gained a little may only have hidden part of what a later one mended.
GradedDraft withoutNeedlessEdits(Search& search, GradedDraft best) {
  for (size_t edit = best.draft.edits().size() - 1; edit-- > 0;) {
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

GradedDraft Search::grade(const Draft& draft) {
  throwIfStopped();
  Record record = grader_.grade(draft.submission());
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return {draft, std::move(record)};
}

std::optional<BuildError> Search::buildError(const Draft& draft) {
  const Record record = grade(draft).record;
  const BuildError* error = firstBuildError(record);
  return error != nullptr ? std::optional(*error) : std::nullopt;
}

SourceFiles Search::sources(const Draft& draft) const {
  const Submission submission = draft.submission();
  Strings roots;
  for (const auto& [name, text] : submission.files) {
    roots.push_back(name.ends_with(".hpp") ? name : "");
    roots.push_back(submission.files.contains(fs::path(name).replace_extension(".hpp")) ? name
                                                                                        : "");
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
    if (!before.steps[i].extraCredit && before.steps[i].status != StepStatus::Passed &&
        after.steps[i].status == StepStatus::Passed) {
      return true;
    }
  }
  return firstBuildError(before) != nullptr && firstBuildError(after) == nullptr;
}

Findings searchForMend(Grader& grader, const Submission& submission, const Record& record,
                       const KeepGoing& keepGoing) {
  if (!hasBeenGraded(record.status)) {
    return {};
  }
  Search search(grader, keepGoing);
  GradedDraft now{Draft(submission), record};
  GradedDraft best = now;
  for (size_t round = 0; round < kMaxRounds && now.record.score < record.maxScore; round++) {
    std::optional<GradedDraft> next = firstBuildError(now.record) != nullptr
                                          ? mendBuild(search, now)
                                          : mendBehaviour(search, now);
    if (!next) {
      break;
    }
    now = std::move(*next);
    // A few points can come by chance, so a mend must end with something whole.
    if (now.record.score > best.record.score && finishesSomething(best.record, now.record)) {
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
