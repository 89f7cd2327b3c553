// Mends code that builds, but crashes, hangs or gives a wrong result. The edits are ranked, woven
// into a program a wave at a time, and sifted on a few cases. Only the winners are graded.
#include <mutex>
#include <tuple>

#include "mend/evidence.hpp"
#include "mend/search.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// The first wave is small, since most slips are likely ones, and it is chosen without coverage.
struct WaveSize {
  size_t edits;
  size_t copiedBytes;
};
constexpr WaveSize kFirstWave{150, 7'000};
constexpr WaveSize kLaterWave{700, 24'000};
constexpr size_t kGradedAloneInAWave = 3;
constexpr int kFarthestGradedAlone = 3;
constexpr size_t kGradesIfItHangs = 5;
constexpr double kShareOfTimeLimit = 0.25;

struct Contender {
  Change change;
  std::optional<Seat> seat;  // Without one, it can only be graded alone.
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
  BehaviourSearch(Search& search, const GradedDraft& now)
      : search_(search),
        now_(now),
        stepGroups_(failingStepGroups(search.grader().plan(), now.record)),
        files_(search.sources(now.draft)),
        weaver_(files_),
        leads_(leadsFromFailures(now.record, files_)),
        limits_(search.grader().plan().rules.limits) {
    limits_.caseSeconds *= kShareOfTimeLimit;
  }

  std::optional<GradedDraft> run() {
    listCandidates();
    gradeAlone([&](const Contender& each) {
      return each.change.cost == 0 &&
             (!each.seat || leads_.distanceOf(each.change.file, each.change.line) == 0);
    });
    for (bool more = !candidates_.empty(); more && !isSettled() && search_.waves.take(1) > 0;) {
      more = siftWave();
      waves_++;
      gradeAlone([&](const Contender& each) {
        return (!each.seat || !evidence_) && each.rank <= kFarthestGradedAlone;
      });
    }
    return best_;
  }

 private:
  bool isPerfect() const { return best_ && best_->record.score == best_->record.maxScore; }
  // Less than this may be luck, and is taken only if nothing else is found. So may anything short
  // of full marks be, until the edits that coverage points at have had their turn.
  bool isSettled() const {
    return isPerfect() ||
           (best_ &&
            (bestIsSure_ || (waves_ > 1 && finishesSomething(now_.record, best_->record))));
  }

  void listCandidates() {
    const Stopwatch stopwatch("list-edits");
    const Assignment& assignment = search_.grader().plan().assignment;
    const Clues clues = cluesFromFailures(now_.record, assignment);
    for (Change& change : changesIn(files_, usualSlips(), clues, Purpose::Behaviour)) {
      const StudentFile* known = assignment.file(change.file);
      const bool isStub = known != nullptr && known->stub == fileNamed(files_, change.file).text;
      if (!isStub && (now_.draft.edits().size() < kMaxEdits ||
                      now_.draft.with(change).edits().size() <= kMaxEdits)) {
        std::optional<Seat> seat = weaver_.seatFor(change);
        change.anywhere = !seat && change.cost < 2;
        candidates_.push_back({std::move(change), std::move(seat)});
      }
    }
    rankCandidates();
  }

  void rankCandidates() {
    std::erase_if(candidates_, [&](const Contender& each) {
      return each.tried || (evidence_ && each.seat && each.seat->mark != 0 &&
                            !evidence_->ofFailing.contains(each.seat->mark));
    });
    for (Contender& each : candidates_) {
      each.rank = leads_.rankOf(each.change);
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const auto& one, const auto& other) {
                       return std::tuple(one.rank, one.change.cost, one.change.size()) <
                              std::tuple(other.rank, other.change.cost, other.change.size());
                     });
  }

  void grade(Contender& candidate) {
    candidate.tried = true;
    if (search_.isSpent() || search_.grades.take(1) == 0) {
      return;
    }
    GradedDraft next = search_.grade(now_.draft.with(candidate.change));
    if (losesNothing(now_.record, next.record) &&
        isBetter(next.record, best_ ? best_->record : now_.record)) {
      best_ = std::move(next);
      bestIsSure_ = candidate.change.cost == 0 && keepsItsCases(now_.record, best_->record);
    }
  }

  template <typename Wanted>
  void gradeAlone(Wanted wanted) {
    size_t left = kGradedAloneInAWave;
    for (Contender& each : candidates_) {
      // The last grades are kept for what sifting finds.
      if (!isSettled() && left > 0 && search_.grades.left() > kMaxEdits && !each.tried &&
          wanted(each)) {
        left--;
        each.tried = true;
        // The grader is slow to give up on code that does not compile.
        if (search_.builds.take(1) > 0 && !search_.buildError(now_.draft.with(each.change))) {
          grade(each);
        }
      }
    }
  }

  // By their edits' numbers: one more than their places among the candidates.
  std::map<size_t, Seat> nextSeats(WaveSize room) {
    std::map<size_t, Seat> seats;
    size_t bytes = 0;
    for (size_t i = 0; i < candidates_.size() && seats.size() < room.edits; i++) {
      const std::optional<Seat>& seat = candidates_[i].seat;
      const size_t size = !seat || seat->isString ? 0 : seat->copy.size();
      if (seat && !candidates_[i].tried && bytes + size <= room.copiedBytes) {
        seats[i + 1] = *seat;
        bytes += size;
      }
    }
    return seats;
  }

  void learnFrom(const Sifter& sifter) {
    evidence_ = gatherEvidence(sifter, stepGroups_, search_.grader().plan(), now_.record, limits_);
    addCoverageLeads(leads_, *evidence_, weaver_.marks());
    leads_.spread(files_);
    if (now_.draft.edits().empty()) {
      search_.suspects = suspectsOf(*evidence_, weaver_.marks(), files_);
    }
    if (evidence_->hangs) {
      search_.grades.take(std::max(search_.grades.left(), kGradesIfItHangs) - kGradesIfItHangs);
    }
  }

  // Returns whether another wave could help.
  bool siftWave() {
    const std::map<size_t, Seat> seats = nextSeats(evidence_ ? kLaterWave : kFirstWave);
    if ((evidence_ && seats.empty()) || search_.isSpent()) {
      return false;
    }
    search_.throwIfStopped();
    const Sifter sifter(search_.grader(), stepGroups_, now_.draft.submission(), weaver_, seats);
    if (sifter.isBuilt() && !evidence_) {
      learnFrom(sifter);
    }
    std::vector<size_t> edits;
    for (const auto& [edit, seat] : seats) {
      candidates_[edit - 1].tried = evidence_.has_value();
      if (sifter.has(edit) && (seat.mark == 0 || evidence_->ofFailing.contains(seat.mark))) {
        edits.push_back(edit);
      }
    }
    const bool hasFailures = evidence_ && !evidence_->few.probes.empty();
    if (hasFailures) {
      std::stable_sort(edits.begin(), edits.end(), [&](size_t one, size_t other) {
        return leads_.rankOf(candidates_[one - 1].change) <
               leads_.rankOf(candidates_[other - 1].change);
      });
      gradeWinners(sifter, edits);
    }
    rankCandidates();
    return hasFailures && search_.sifts.left() > 0;
  }

  void gradeWinners(const Sifter& sifter, std::span<const size_t> edits) {
    size_t mostGained = 0;
    size_t gainer = 0;
    while (!edits.empty() && !isPerfect()) {
      const std::vector<Tally> tallies =
          sift(sifter, edits.first(std::min(edits.size(), search_.sifts.left())));
      if (search_.sifts.take(tallies.size()) == 0) {
        break;
      }
      for (size_t i = 0; i < tallies.size(); i++) {
        if (tallies[i].isGain() && tallies[i].stillFailing == 0) {
          grade(candidates_[edits[i] - 1]);
          if (!isPerfect()) {
            ProgramRunner runner = sifter.runner(limits_);
            runner.obey(edits[i]);
            learnFromMiss(*evidence_, sifter, runner);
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

  // Up to the first edit that passes all of the sample, however the threads share them out.
  std::vector<Tally> sift(const Sifter& sifter, std::span<const size_t> edits) {
    const Stopwatch stopwatch("sift", std::to_string(edits.size()));
    std::vector<Tally> tallies(edits.size());
    std::mutex mutex;
    size_t next = 0;
    size_t end = edits.size();
    const size_t lanes = search_.grader().plan().options.manyAtOnce ? 1 : coreCount();
    forEachInParallel(lanes, lanes, [&](size_t) {
      ProgramRunner runner = sifter.runner(limits_);
      for (std::unique_lock lock(mutex); next < end && !search_.isSpent();) {
        const size_t i = next++;
        lock.unlock();
        search_.throwIfStopped();
        runner.obey(edits[i]);
        if (tallyOf(sifter, runner, evidence_->few).isGain()) {
          tallies[i] = tallyOf(sifter, runner, evidence_->sample);
        }
        lock.lock();
        end = tallies[i].isGain() && tallies[i].stillFailing == 0 ? std::min(end, i + 1) : end;
      }
    });
    tallies.resize(std::min(next, end));
    return tallies;
  }

  Search& search_;
  const GradedDraft& now_;
  const std::vector<const StepGroup*> stepGroups_;
  const SourceFiles files_;
  const Weaver weaver_;
  Leads leads_;
  CaseLimits limits_;
  std::vector<Contender> candidates_;
  std::optional<Evidence> evidence_;
  std::optional<GradedDraft> best_;
  bool bestIsSure_ = false;
  size_t waves_ = 0;
};

}  // namespace

std::optional<GradedDraft> mendBehaviour(Search& search, const GradedDraft& now) {
  return BehaviourSearch(search, now).run();
}

}  // namespace fenkit
