// What the parts of the search share.
#pragma once

#include "mend/draft.hpp"
#include "mend/mend.hpp"
#include "support/parallel.hpp"

namespace fenkit {

constexpr size_t kMaxEdits = 3;

struct GradedDraft {
  Draft draft;
  Record record;
};

// A count of tries that is used up.
class Allowance {
 public:
  explicit Allowance(size_t tries) : left_(tries) {}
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

// One search's means and bounds. Only the thread that made it takes from the allowances.
class Search {
 public:
  Search(Grader& grader, const KeepGoing& keepGoing) : grader_(grader), keepGoing_(keepGoing) {}

  Grader& grader() const { return grader_; }
  void throwIfStopped() const;
  // The allowances end any ordinary search long before this. It is for code that is slow on
  // purpose.
  bool isSpent() const;

  GradedDraft grade(const Draft& draft);
  // The first error of a required step, if there is one.
  std::optional<BuildError> buildError(const Draft& draft, const Strings& flags = {});
  SourceFiles sources(const Draft& draft) const;

  Allowance builds{32};
  Allowance grades{14};
  Allowance waves{7};
  Allowance sifts{2200};
  std::vector<Place> suspects;

 private:
  Grader& grader_;
  const KeepGoing& keepGoing_;
  WorkMeter meter_;
};

const BuildError* firstBuildError(const Record& record);

// Does a required step pass that did not before, or does the code now build?
bool finishesSomething(const Record& before, const Record& after);

// Each gives a draft that does better than `now`, if it finds one.
std::optional<GradedDraft> mendBuild(Search& search, const GradedDraft& now);
std::optional<GradedDraft> mendBehaviour(Search& search, const GradedDraft& now);

struct SearchResult {
  std::optional<Mend> mend;
  std::vector<Place> suspects;
};

SearchResult searchForMend(Grader& grader, const Submission& submission, const Record& record,
                           const KeepGoing& keepGoing);

}  // namespace fenkit
