// What the parts of the search share. It sees only visible cases, so hidden ones can test its
// result.
#pragma once

#include "mend/edited_work.hpp"
#include "mend/mend.hpp"

namespace fenkit {

struct GradedWork {
  EditedWork work;
  Record record;

  // As far as it is written.
  bool isPerfect() const {
    return std::ranges::all_of(record.steps, [](const StepResult& step) {
      return step.extraCredit || step.notStarted || step.score == step.maxScore;
    });
  }
};

// A count of tries that is used up.
class Budget {
 public:
  explicit Budget(size_t tries) : left_(tries) {}
  size_t left() const { return left_; }
  // Gives how many of them there were.
  size_t take(size_t tries) {
    tries = std::min(tries, left_);
    left_ -= tries;
    return tries;
  }

 private:
  size_t left_;
};

// One search's means and bounds. Only the thread that made it takes from the budgets.
class Search {
 public:
  Search(Grader& grader, const Submission& submission, const Record& handedIn,
         const MendGoal& goal);

  Grader& grader() const { return grader_; }
  // Could a mend of so many edits be of use, if it passed every step that is written?
  bool couldGain(size_t edits) const;

  // On the visible cases of the required steps. Other steps keep the results that they had.
  GradedWork grade(const EditedWork& work) const;
  // The first error of a required step, if there is one.
  std::optional<BuildError> buildError(const EditedWork& work, const Strings& flags = {}) const;
  SourceFiles sources(const EditedWork& work) const;

  MendGoal goal;  // It rises with each mend that is found.
  Budget builds{32};
  Budget grades{14};
  Budget batches{5};
  Budget quickTests{1800};
  Budget timeouts{6};  // Of quick tests.
  std::vector<Place> suspects;
  std::vector<EditedWork> partlyMended;  // Each is an edit further, and still does not build.

 private:
  Grader& grader_;
  const Record& handedIn_;
  const Strings unwritten_;
  std::vector<StepGroup> stepGroups_;
};

// Does a required step pass that did not before?
bool finishesAStep(const Record& before, const Record& after);

// Gives work that builds, if it finds the edits.
std::optional<GradedWork> mendBuild(Search& search, const EditedWork& work,
                                    const BuildError& error);
// Gives work that does better than `now` by one more edit, if it finds one.
std::optional<GradedWork> mendBehaviour(Search& search, const GradedWork& now);

// Mends by the visible cases, the best first. Each is a stage on the way to the one before it.
std::vector<GradedWork> mendsOnVisibleCases(Search& search, const Submission& submission,
                                            const Record& record);
// Less the edits that turn out not to be needed.
GradedWork withoutNeedlessEdits(const Search& search, GradedWork mended);

}  // namespace fenkit
