#include "grade/set_aside.hpp"

#include "grade/trimmed_work.hpp"
#include "judge/build_errors.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostBuildsInOneAttempt = 10;

std::pair<int, int> pointsOf(const Record& record) {
  return {record.score, record.extraCredit};
}

struct SetAsideAttempt {
  std::vector<CodePart> stubbed;
  Record record;
  std::vector<SetAside> setAside;
  std::vector<CodePart> worthStubbing;  // The likeliest to help first.

  bool builds() const { return record.status == Status::Graded; }
  bool beats(const SetAsideAttempt& earlier) const {
    return !earlier.builds() || (builds() && pointsOf(record) > pointsOf(earlier.record));
  }
};

class SetAsideSearch {
 public:
  SetAsideSearch(const Submission& submission, const Assignment& assignment,
                 const std::function<Record(const Submission&)>& grade)
      : submission_(submission), assignment_(assignment), grade_(grade) {}

  // What is left of a function can do more harm than its stub, so each is also tried as that.
  SetAsideAttempt best(const Record& asWritten) {
    std::vector<CodePart> tried = functionAtFault(asWritten);
    std::vector<SetAsideAttempt> first(1 + tried.size());
    forEachInParallel(first.size(), first.size(), [&](size_t i) {
      first[i] = i == 0 ? attempt({}, asWritten) : attempt(tried, std::nullopt);
    });
    SetAsideAttempt best = first.back().beats(first[0]) ? first.back() : first[0];
    while (buildsLeft_ > 0 && best.record.score < best.record.maxScore) {
      const auto next = std::ranges::find_if(best.worthStubbing, [&](const CodePart& part) {
        return std::ranges::count(tried, part) == 0;
      });
      if (next == best.worthStubbing.end()) {
        break;
      }
      tried.push_back(*next);
      std::vector<CodePart> stubbed = best.stubbed;
      stubbed.push_back(*next);
      SetAsideAttempt other = attempt(stubbed, std::nullopt);
      if (other.beats(best)) {
        best = std::move(other);
      }
    }
    return best;
  }

 private:
  // The one that holds the first error, or none.
  std::vector<CodePart> functionAtFault(const Record& asWritten) const {
    TrimmedWork work(submission_, assignment_);
    work.trim(*asWritten.buildError);
    const std::vector<CodePart>& parts = work.damaged();
    return parts.empty() || parts[0].function.empty() ? std::vector<CodePart>()
                                                      : std::vector{parts[0]};
  }

  Record build(const TrimmedWork& work) {
    buildsLeft_--;
    return requireNoFault(grade_(work.submission()));
  }

  // Makes stubs of some parts, and then trims the rest until it builds.
  SetAsideAttempt attempt(const std::vector<CodePart>& stubbed,
                          const std::optional<Record>& known) {
    TrimmedWork work(submission_, assignment_);
    for (const CodePart& part : stubbed) {
      work.makeStub(part);
    }
    Record record = known ? *known : build(work);
    bool isStuck = false;
    for (size_t builds = 1;
         record.buildError && builds < kMostBuildsInOneAttempt && buildsLeft_ > 0; builds++) {
      isStuck = !work.trim(*record.buildError);
      if (isStuck) {
        break;
      }
      record = build(work);
    }
    std::vector<CodePart> parts = work.damaged();
    // A source's stub has none of the work, so it is the last resort. A header's may do as well.
    std::erase_if(parts, [&](const CodePart& part) {
      return part.function.empty() &&
             (assignment_.file(part.file) == nullptr || isSourceName(part.file));
    });
    if (record.buildError) {
      const std::vector<CodePart> files = filesToGiveUp(*record.buildError);
      parts.insert(isStuck ? parts.begin() : parts.end(), files.begin(), files.end());
    }
    return {stubbed, record, work.setAside(), parts};
  }

  // Headers before sources, and among those the ones that the error names.
  std::vector<CodePart> filesToGiveUp(const BuildError& error) const {
    std::vector<CodePart> files;
    for (const StudentFile& file : assignment_.files) {
      if (file.required && submission_.files.at(file.name) != file.stub) {
        files.push_back({file.name, ""});
      }
    }
    std::ranges::stable_sort(files, {}, [&](const CodePart& part) {
      const std::string stem = fs::path(part.file).stem();
      return std::tuple(isSourceName(part.file), part.file != error.place.file,
                        !contains(error.message, stem));
    });
    return files;
  }

  const Submission& submission_;
  const Assignment& assignment_;
  const std::function<Record(const Submission&)>& grade_;
  // The two first attempts cannot use these up, so their order does not matter.
  std::atomic<size_t> buildsLeft_ = kMostBuildsToSetAside;
};

}  // namespace

Record gradeWhatCompiles(const Submission& submission, const Assignment& assignment,
                         const Record& asWritten,
                         const std::function<Record(const Submission&)>& grade) {
  const SetAsideAttempt best = SetAsideSearch(submission, assignment, grade).best(asWritten);
  if (!best.builds() || pointsOf(best.record) < pointsOf(asWritten)) {
    return asWritten;
  }
  Record record = asWritten;
  record.score = best.record.score;
  record.extraCredit = best.record.extraCredit;
  record.firstToMend = best.record.firstToMend;
  record.steps = best.record.steps;
  record.setAside = best.setAside;
  // A cause would be named for code that the student did write, and we took out. And a line must
  // be shown as they wrote it.
  for (StepResult& step : record.steps) {
    step.mistakes.clear();
    for (Failure& failure : step.failures) {
      failure.mistake.clear();
      if (Place& place = failure.place; submission.files.contains(place.file)) {
        place = placeIn(submission.files, place.file, place.line);
      }
    }
  }
  return record;
}

}  // namespace fenkit
