// Tests what the search has found against the hidden cases, which it never saw.
#include "mend/search.hpp"

namespace fenkit {
namespace {

enum class Proof { Refuted, Untested, Proven };

// An edit to the logic must have helped a step to pass that has hidden cases.
Proof proofOf(const Fix& fix, const Plan& plan, const Record& visible, const Record& whole) {
  if (!fix.changesLogic) {
    return Proof::Proven;
  }
  const Strings claimed = passedAmong(fix.steps, visible);
  std::optional<bool> passesHiddenCases;
  for (const StepGroup& stepGroup : plan.stepGroups) {
    for (const StepPlan& step : stepGroup.steps) {
      if (hasItem(claimed, step.step->name) &&
          std::ranges::any_of(step.groups, &CaseGroup::hidden)) {
        passesHiddenCases =
            passesHiddenCases.value_or(false) || !passedAmong({step.step->name}, whole).empty();
      }
    }
  }
  if (passesHiddenCases) {
    return *passesHiddenCases ? Proof::Proven : Proof::Refuted;
  }
  return claimed.empty() ? Proof::Refuted : Proof::Untested;
}

}  // namespace

std::optional<Mend> seekMend(Grader& grader, const Submission& submission, const Record& record,
                             const MendGoal& goal) {
  Search search(grader, submission, record, goal);
  const int leastScore = record.score + (record.status == Status::DoesNotCompile ? 0 : 1);
  std::optional<Mend> untested;
  for (GradedWork& found : mendsOnVisibleCases(search, submission, record)) {
    const auto [work, visible] = withoutNeedlessEdits(search, std::move(found));
    const Record whole = requireNoFault(grader.grade(work.submission()));
    Proof proof = Proof::Proven;
    for (const Fix& fix : work.fixes()) {
      proof = std::min(proof, proofOf(fix, grader.plan(), visible, whole));
    }
    if (proof == Proof::Refuted || whole.status != Status::Graded || whole.score < leastScore ||
        goal.worth(whole.score, work.editCount()) <= goal.scoreToBeat) {
      continue;
    }
    Mend mend{whole.score, work.edits(whole), proof == Proof::Proven, work.editCount(),
              whole.extraCredit};
    if (mend.proven) {
      return mend;
    }
    untested = untested.value_or(mend);
  }
  return untested;
}

}  // namespace fenkit
