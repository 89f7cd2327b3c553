// Mends code that builds, but crashes, hangs or gives a wrong result. The edits are ranked,
// combined in one program a batch at a time, and tested on a few cases. Only the winners are
// graded.
#include <mutex>
#include <tuple>

#include "mend/evidence.hpp"
#include "mend/search.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// The first batch is small, since most slips are likely ones, and it is chosen without coverage.
struct BatchSize {
  size_t edits;
  size_t copiedBytes;
};
constexpr BatchSize kFirstBatch{150, 7'000};
constexpr BatchSize kLaterBatch{500, 18'000};
constexpr size_t kEditsInAProcess = 32;
constexpr size_t kBatchesForAnEdit = 3;
constexpr size_t kMostChangesRanked = 8'000;
constexpr size_t kGradesKeptForWinners = 3;
constexpr size_t kGradedAloneInABatch = 3;
constexpr int kFarthestGradedAlone = 3;
constexpr size_t kGradesIfItHangs = 5;
constexpr double kShareOfTimeLimit = 0.25;

struct RankedChange {
  Change change;
  std::optional<Alternative> alternative;  // Without one, it can only be graded alone.
  int rank = 0;
  bool tried = false;
};

// Extra credit counts here, or dropping a faulty check for it would pass for a mend.
bool losesNothing(const Record& before, const Record& after) {
  for (size_t i = 0; i < before.steps.size(); i++) {
    if (after.steps[i].score < before.steps[i].score) {
      return false;
    }
  }
  return true;
}

bool keepsItsCases(const Record& before, const Record& after) {
  return std::equal(
      before.steps.begin(), before.steps.end(), after.steps.begin(),
      [](const auto& old, const auto& now) { return now.casesPassed >= old.casesPassed; });
}

size_t failedCases(const Record& record) {
  size_t failed = 0;
  for (const StepResult& step : record.steps) {
    failed += step.extraCredit ? 0 : step.casesTotal - step.casesPassed;
  }
  return failed;
}

bool isBetter(const Record& one, const Record& other) {
  return one.score != other.score ? one.score > other.score : failedCases(one) < failedCases(other);
}

class BehaviourSearch {
 public:
  BehaviourSearch(Search& search, const GradedWork& now)
      : search_(search),
        now_(now),
        stepGroups_(failingStepGroups(search.grader().plan(), now.record)),
        files_(search.sources(now.work)),
        combiner_(files_),
        limits_(search.grader().plan().rules.limits) {
    limits_.caseSeconds *= kShareOfTimeLimit;
  }

  std::optional<GradedWork> run() {
    if (stepGroups_.empty()) {
      return std::nullopt;
    }
    listCandidates();
    gradeAlone([&](const RankedChange& each) {
      return each.change.cost == 0 &&
             (!each.alternative || distanceOf(each.change, distances_) == 0);
    });
    for (bool more = !candidates_.empty();
         more && !isSettled() && batches_ < kBatchesForAnEdit && search_.batches.take(1) > 0;) {
      more = testBatch();
      batches_++;
      gradeAlone([&](const RankedChange& each) {
        return (!each.alternative || !evidence_) && each.rank <= kFarthestGradedAlone;
      });
    }
    // A slip that was made once may have been made throughout.
    for (RankedChange& each : habits_) {
      if (best_ && !isPerfect() && each.change.habit == bestHabit_) {
        gradeIfItBuilds(each);
      }
    }
    return best_;
  }

 private:
  bool isPerfect() const { return best_ && best_->isPerfect(); }
  // Less than this may be luck, and is taken only if nothing else is found. So may anything short
  // of full marks be, until the edits that coverage points at have had their turn.
  bool isSettled() const {
    return isPerfect() ||
           (best_ && (bestIsSure_ || (batches_ > 1 && finishesAStep(now_.record, best_->record))));
  }

  void listCandidates() {
    const Stopwatch stopwatch("list-edits");
    const Assignment& assignment = search_.grader().plan().assignment;
    const Clues clues = cluesFromFailures(now_.record, assignment, files_);
    distances_ = clues.distances;
    Changes changes = changesIn(files_, usualSlips(), clues, Purpose::Behaviour);
    append(changes, movesIn(files_, clues));
    for (Change& change : changes) {
      const StudentFile* known = assignment.file(change.file);
      if (!change.elsewhere.empty() && !change.isMove() && change.cost > 0) {
        habits_.push_back({std::move(change), {}});
      } else if (known == nullptr || known->stub != fileNamed(files_, change.file).text) {
        candidates_.push_back({std::move(change), {}});
      }
    }
    rankCandidates();
    candidates_.resize(std::min(candidates_.size(), kMostChangesRanked));
    for (auto& [change, alternative, rank, tried] : candidates_) {
      if (change.elsewhere.empty() || change.isMove()) {
        alternative = combiner_.alternativeFor(change);
        tried = !alternative && combiner_.covers(change);
      }
      change.anywhere = !alternative && change.cost < 2;
    }
    rankCandidates();
  }

  void rankCandidates() {
    std::erase_if(candidates_, [&](const RankedChange& each) {
      return each.tried || (evidence_ && each.alternative && each.alternative->mark != 0 &&
                            !evidence_->ofFailing.contains(each.alternative->mark));
    });
    for (RankedChange& each : candidates_) {
      each.rank = rankOf(each.change, distances_);
    }
    std::ranges::stable_sort(candidates_, {}, [](const RankedChange& each) {
      const Change& change = each.change;
      return std::tuple(each.rank, change.cost, change.isMove(), change.elsewhere.empty(),
                        change.size());
    });
  }

  void grade(RankedChange& candidate) {
    candidate.tried = true;
    if (search_.grades.take(1) == 0) {
      return;
    }
    GradedWork next = search_.grade(now_.work.with(candidate.change));
    if (losesNothing(now_.record, next.record) &&
        isBetter(next.record, best_ ? best_->record : now_.record)) {
      best_ = std::move(next);
      bestHabit_ = candidate.change.habit;
      bestIsSure_ = candidate.change.cost == 0 && keepsItsCases(now_.record, best_->record);
    }
  }

  void gradeIfItBuilds(RankedChange& candidate) {
    candidate.tried = true;
    if (search_.builds.take(1) > 0 && !search_.buildError(now_.work.with(candidate.change))) {
      grade(candidate);
    }
  }

  template <typename Wanted>
  void gradeAlone(Wanted wanted) {
    size_t left = kGradedAloneInABatch;
    for (RankedChange& each : candidates_) {
      if (!isSettled() && left > 0 && search_.grades.left() > kGradesKeptForWinners &&
          !each.tried && wanted(each)) {
        left--;
        gradeIfItBuilds(each);
      }
    }
  }

  // By their edits' numbers: one more than their places among the candidates.
  std::map<size_t, Alternative> nextAlternatives(BatchSize room) {
    std::map<size_t, Alternative> alternatives;
    size_t bytes = 0;
    for (size_t i = 0; i < candidates_.size() && alternatives.size() < room.edits; i++) {
      const std::optional<Alternative>& alternative = candidates_[i].alternative;
      const size_t size = !alternative || alternative->isString ? 0 : alternative->copy.size();
      if (alternative && !candidates_[i].tried && bytes + size <= room.copiedBytes) {
        alternatives[i + 1] = *alternative;
        bytes += size;
      }
    }
    return alternatives;
  }

  void learnFrom(const CombinedProgram& combined) {
    evidence_ =
        gatherEvidence(combined, stepGroups_, search_.grader().plan(), now_.record, limits_);
    addCoverageDistances(distances_, *evidence_, combiner_.marks());
    distances_.spread(files_);
    if (now_.work.editCount() == 0) {
      search_.suspects = suspectsOf(*evidence_, combiner_.marks(), files_);
    }
    if (evidence_->hangs) {
      search_.grades.take(std::max(search_.grades.left(), kGradesIfItHangs) - kGradesIfItHangs);
    }
  }

  // Returns whether another batch could help.
  bool testBatch() {
    const std::map<size_t, Alternative> alternatives =
        nextAlternatives(evidence_ ? kLaterBatch : kFirstBatch);
    if (evidence_ && alternatives.empty()) {
      return false;
    }
    throwIfInterrupted();
    const CombinedProgram combined(search_.grader(), stepGroups_, now_.work.submission(), combiner_,
                                   alternatives);
    if (combined.isBuilt() && !evidence_) {
      learnFrom(combined);
    }
    std::vector<size_t> edits;
    for (const auto& [edit, alternative] : alternatives) {
      candidates_[edit - 1].tried = evidence_.has_value();
      if (combined.has(edit) &&
          (alternative.mark == 0 || evidence_->ofFailing.contains(alternative.mark))) {
        edits.push_back(edit);
      }
    }
    const bool hasFailures = evidence_ && !evidence_->few.cases.empty();
    if (hasFailures) {
      std::ranges::stable_sort(edits, [&](size_t one, size_t other) {
        return rankOf(candidates_[one - 1].change, distances_) <
               rankOf(candidates_[other - 1].change, distances_);
      });
      gradeWinners(combined, edits);
    }
    rankCandidates();
    return hasFailures && search_.quickTests.left() > 0 && search_.timeouts.left() > 0;
  }

  void gradeWinners(const CombinedProgram& combined, std::span<const size_t> edits) {
    size_t mostGained = 0;
    size_t gainer = 0;
    while (!edits.empty() && !isPerfect() && search_.timeouts.left() > 0) {
      const std::vector<Tally> tallies =
          quickTest(combined, edits.first(std::min(edits.size(), search_.quickTests.left())));
      if (search_.quickTests.take(tallies.size()) == 0) {
        break;
      }
      for (size_t i = 0; i < tallies.size(); i++) {
        if (tallies[i].isGain() && tallies[i].stillFailing == 0) {
          grade(candidates_[edits[i] - 1]);
          if (!isPerfect()) {
            ProgramRunner runner = combined.runner(limits_);
            runner.selectEdit(edits[i]);
            learnFromMiss(*evidence_, combined, runner);
          }
        } else if (tallies[i].isGain() && tallies[i].gained > mostGained) {
          mostGained = tallies[i].gained;
          gainer = edits[i];
        }
      }
      edits = edits.subspan(search_.grades.left() > 0 ? tallies.size() : edits.size());
    }
    if (gainer != 0 && !isPerfect()) {
      grade(candidates_[gainer - 1]);
    }
  }

  // An edit to what is initialised only once needs a process of its own.
  std::vector<size_t> thoseThatCanShare(std::span<const size_t> edits) const {
    std::vector<size_t> sharers;
    for (const size_t edit : edits) {
      const auto& [change, alternative, rank, tried] = candidates_[edit - 1];
      const SourceFile& file = fileNamed(files_, change.file);
      const std::vector<const Statement*> path = file.outline.statementsAround(change.span);
      if (alternative->mark != 0 && !wordsIn(path.back()->span.of(file.code)).contains("static")) {
        sharers.push_back(edit);
      }
    }
    return sharers;
  }

  // Up to the first edit that passes all of the sample, or that uses up the timeouts, however the
  // threads share them out.
  std::vector<Tally> quickTest(const CombinedProgram& combined, std::span<const size_t> edits) {
    const Stopwatch stopwatch("quick-tests", std::to_string(edits.size()));
    std::vector<Tally> tallies(edits.size());
    std::mutex mutex;
    size_t next = 0;
    size_t end = edits.size();
    size_t timeouts = 0;
    const size_t lanes = search_.grader().plan().options.manyAtOnce ? 1 : coreCount();
    forEachInParallel(lanes, lanes, [&](size_t) {
      ProgramRunner runner = combined.runner(limits_);
      for (std::unique_lock lock(mutex); next < end && timeouts < search_.timeouts.left();) {
        const size_t first = std::exchange(next, std::min(next + kEditsInAProcess, edits.size()));
        const size_t last = next;
        lock.unlock();
        runner.selectEdit(0);
        const std::set<size_t> useless =
            uselessAmong(thoseThatCanShare(edits.subspan(first, last - first)), combined, runner,
                         evidence_->few);
        lock.lock();
        for (size_t i = first, own = 0; i < std::min(last, end) && own < search_.timeouts.left();
             i++) {
          if (useless.contains(edits[i])) {
            continue;
          }
          lock.unlock();
          throwIfInterrupted();
          runner.selectEdit(edits[i]);
          const Tally few = tallyOf(combined, runner, evidence_->few);
          tallies[i] = few.isGain() ? tallyOf(combined, runner, evidence_->sample) : few;
          lock.lock();
          own += tallies[i].timesOut ? 1U : 0U;
          timeouts += tallies[i].timesOut ? 1U : 0U;
          end = tallies[i].isGain() && tallies[i].stillFailing == 0 ? std::min(end, i + 1) : end;
        }
      }
    });
    size_t counted = 0;
    while (counted < std::min(next, end) && search_.timeouts.left() > 0) {
      search_.timeouts.take(tallies[counted++].timesOut ? 1 : 0);
    }
    tallies.resize(counted);
    return tallies;
  }

  Search& search_;
  const GradedWork& now_;
  const std::vector<const StepGroup*> stepGroups_;
  const SourceFiles files_;
  const EditCombiner combiner_;
  LineDistances distances_;
  CaseLimits limits_;
  std::vector<RankedChange> candidates_;
  std::vector<RankedChange> habits_;  // Changes to many lines that are not always slips.
  std::optional<Evidence> evidence_;
  std::optional<GradedWork> best_;
  std::string bestHabit_;
  bool bestIsSure_ = false;
  size_t batches_ = 0;
};

}  // namespace

std::optional<GradedWork> mendBehaviour(Search& search, const GradedWork& now) {
  return BehaviourSearch(search, now).run();
}

}  // namespace fenkit
