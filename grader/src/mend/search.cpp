#include "mend/search.hpp"

#include "grade/grade_group.hpp"
#include "judge/build_errors.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxEdits = 6;
constexpr size_t kMaxEditsOnceItBuilds = 3;

bool isRequired(const StepGroup& stepGroup) {
  return std::ranges::any_of(stepGroup.steps, [](const StepPlan& each) {
    return !each.step->extraCredit && each.step->scoring != Scoring::Tests;
  });
}

bool breaksOff(const StepResult& step) {
  return std::ranges::any_of(step.failures,
                             [](const Failure& failure) { return !failure.problem.empty(); });
}

const BuildError* firstBuildError(const Record& record) {
  for (const StepResult& step : record.steps) {
    if (!record.buildError && step.buildError && !step.extraCredit) {
      return &*step.buildError;
    }
  }
  return record.buildError ? &*record.buildError : nullptr;
}

}  // namespace

Search::Search(Grader& grader, const Submission& submission, const Record& handedIn,
               const MendGoal& firstGoal)
    : goal(firstGoal),
      grader_(grader),
      handedIn_(handedIn),
      unwritten_(unwrittenSteps(handedIn, grader.plan().assignment, submission.files)) {
  for (const StepGroup& stepGroup : grader.plan().stepGroups) {
    if (isRequired(stepGroup)) {
      for (StepPlan& step : stepGroups_.emplace_back(stepGroup).steps) {
        std::erase_if(step.groups, [](const CaseGroup& group) { return group.hidden; });
      }
    }
  }
}

bool Search::couldGain(size_t edits) const {
  int reachable = handedIn_.maxScore;
  for (const std::string& name : unwritten_) {
    reachable -= grader_.plan().assignment.step(name).points;
  }
  return edits <= kMaxEdits && goal.worth(reachable, edits) > goal.scoreToBeat;
}

GradedWork Search::grade(const EditedWork& work) const {
  Record record;
  record.steps = handedIn_.steps;
  const Submission submission = work.submission();
  for (const StepGroup& stepGroup : stepGroups_) {
    throwIfInterrupted();
    addToRecord(
        gradeGroup(stepGroup, grader_.plan(), submission, grader_.builder(), grader_.sandbox()),
        record);
  }
  record.score = 0;
  record.maxScore = handedIn_.maxScore;
  for (StepResult& step : record.steps) {
    // A step whose cases are all hidden is given the benefit of the doubt, until the proof.
    step.score = step.status == StepStatus::Passed ? step.maxScore : step.score;
    record.score += step.extraCredit ? 0 : step.score;
    // A run of the whole program needs every part.
    step.notStarted = hasItem(unwritten_, step.name) ||
                      (!unwritten_.empty() && grader_.plan().assignment.step(step.name).wholeRun);
  }
  return {work, std::move(record)};
}

std::optional<BuildError> Search::buildError(const EditedWork& work, const Strings& flags) const {
  const Submission submission = work.submission();
  for (const StepGroup& stepGroup : stepGroups_) {
    throwIfInterrupted();
    for (const auto& [name, program] :
         grader_.builder().build(stepGroup.programs, submission, flags)) {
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

SourceFiles Search::sources(const EditedWork& work) const {
  Strings roots;
  for (const StepGroup& stepGroup : stepGroups_) {
    append(roots, stepGroup.programs[0]->sources);
  }
  for (const StudentFile& file : grader_.plan().assignment.files) {
    roots.push_back(file.required ? file.name : "");
  }
  return work.sources(roots);
}

bool finishesAStep(const Record& before, const Record& after) {
  bool finishes = false;
  for (size_t i = 0; i < before.steps.size(); i++) {
    const StepResult& old = before.steps[i];
    const StepResult& now = after.steps[i];
    if (!old.extraCredit && breaksOff(old) && !breaksOff(now) && now.score <= old.score) {
      return false;  // It has only stepped around a crash or an endless loop.
    }
    finishes = finishes || (!old.extraCredit && old.status != StepStatus::Passed &&
                            now.status == StepStatus::Passed);
  }
  return finishes;
}

std::vector<GradedWork> mendsOnVisibleCases(Search& search, const Submission& submission,
                                            const Record& record) {
  const BuildError* error = firstBuildError(record);
  if (!hasBeenGraded(record.status) || !search.couldGain(1) ||
      (error == nullptr && record.score == record.maxScore)) {
    return {};
  }
  std::vector<GradedWork> mends;
  const auto keep = [&](const GradedWork& mended) {
    const double worth = search.goal.worth(mended.record.score, mended.work.editCount());
    if (worth > search.goal.scoreToBeat) {
      search.goal.scoreToBeat = worth;
      mends.insert(mends.begin(), mended);
    }
  };
  std::optional<GradedWork> now = error != nullptr
                                      ? mendBuild(search, EditedWork(submission), *error)
                                      : search.grade(EditedWork(submission));
  if (!now) {
    return {};
  }
  if (error != nullptr) {
    now->work.noteGains(record, now->record);
    keep(*now);
  }
  Record lastWhole = now->record;
  const size_t mostEdits = now->work.editCount() + kMaxEditsOnceItBuilds;
  // Each round uses up a grading.
  while (!now->isPerfect() && now->work.editCount() < mostEdits &&
         search.couldGain(now->work.editCount() + 1)) {
    std::optional<GradedWork> next = mendBehaviour(search, *now);
    if (!next) {
      break;
    }
    next->work.noteGains(now->record, next->record);
    now = std::move(next);
    // A few points can come by chance, so a mend must end with something whole.
    if (finishesAStep(lastWhole, now->record)) {
      lastWhole = now->record;
      keep(*now);
    }
  }
  return mends;
}

// An early edit that gained a little may only have hidden part of what a later one mended, or may
// have fitted some cases of a step that still fails.
GradedWork withoutNeedlessEdits(const Search& search, GradedWork mended) {
  for (size_t fix = mended.work.editCount() - 1; fix-- > 0;) {
    const bool mayKeepAPart = !mended.work.fixes()[fix].changesLogic;
    const std::optional<EditedWork> work = mended.work.without(fix);
    if (!work || search.buildError(*work)) {
      continue;
    }
    GradedWork fewer = search.grade(*work);
    const bool losesAStep = !std::equal(
        fewer.record.steps.begin(), fewer.record.steps.end(), mended.record.steps.begin(),
        [](const StepResult& now, const StepResult& old) {
          return old.extraCredit || old.status != StepStatus::Passed || now.status == old.status;
        });
    if (!losesAStep &&
        !(mayKeepAPart && search.goal.worth(mended.record.score, 1) > fewer.record.score)) {
      mended = std::move(fewer);
    }
  }
  return mended;
}

}  // namespace fenkit
