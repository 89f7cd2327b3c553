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

// Where not every error has a mend, those that have one count, and the rest is set aside.
std::optional<Mend> partialMend(const Search& search, const Record& record) {
  std::optional<Mend> best;
  for (size_t count = search.partlyMended.size(); count > 0; count--) {
    EditedWork work = search.partlyMended[count - 1];
    const Record whole = requireNoFault(search.grader().grade(work.submission()));
    if (whole.score <= record.score) {
      break;
    }
    const double toBeat =
        best ? search.goal.worth(best->score, best->editCount) : search.goal.scoreToBeat;
    if (search.goal.worth(whole.score, count) > toBeat || (best && whole.score >= best->score)) {
      work.noteGains(record, whole);
      best = {whole.score, work.edits(whole), true, count, whole.extraCredit, false};
    }
  }
  return best;
}

}  // namespace

std::optional<Mend> seekMend(Grader& grader, const Submission& submission, const Record& record,
                             const MendGoal& goal) {
  Search search(grader, submission, record, goal);
  const int leastScore = record.score + (record.status == Status::DoesNotCompile ? 0 : 1);
  std::optional<Mend> untested;
  std::vector<GradedWork> mends = mendsOnVisibleCases(search, submission, record);
  if (mends.empty()) {
    return partialMend(search, record);
  }
  for (GradedWork& found : mends) {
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
