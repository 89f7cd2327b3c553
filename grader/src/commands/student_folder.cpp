#include "commands/student_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "inspect/review.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {

void addFolderFlag(CommandLine& line, StudentArguments& arguments) {
  line.add_option("--dir", arguments.folder, "Your work, if it is not in exercises/")
      ->option_text("DIR");
}

StudentFolder::StudentFolder(StudentArguments arguments)
    : arguments_(std::move(arguments)),
      assignment_(loadAssignment(kitHome())),
      folder_(arguments_.folder) {
  // `fenkit new` keeps the stubs once, so its author tries the assignment on a copy.
  if (folder_.empty() && !fs::exists(assignment_.home / "exercises") &&
      assignment_.home != fenkitRoot() && !fs::exists("exercises/" + assignment_.steps[0].file)) {
    for (const StudentFile& file : assignment_.files) {
      writeFile(assignment_.home / "exercises" / file.name, file.stub);
    }
  }
  if (folder_.empty()) {
    // An installed kit has no exercises/ of its own.
    folder_ = fs::exists(assignment_.home / "exercises") ? assignment_.home / "exercises"
                                                         : fs::path("exercises");
  }
  if (!fs::exists(folder_)) {
    throw UsageError("There is no folder " + folder_.string() + ". Name your work with --dir.");
  }
  std::string& step = arguments_.step;
  if (!step.empty() && !hasItem(assignment_.stepNames(), step) &&
      !assignment_.warmUpFiles.empty()) {
    Assignment warmUps = loadAssignment(assignment_.home, kWarmUps);
    if (step == kWarmUps || hasItem(warmUps.stepNames(), step)) {
      assignment_ = std::move(warmUps);
      folder_ /= kWarmUps;
      step = step == kWarmUps ? "" : step;
      for (const StudentFile& file : assignment_.files) {
        if (!fs::exists(folder_ / file.name)) {
          writeFile(folder_ / file.name, file.stub);
        }
      }
    }
  }
  if (!step.empty()) {
    assignment_.step(step);
  }
}

fs::path StudentFolder::shown() const {
  std::error_code error;
  const fs::path near = fs::proximate(folder_, error);
  return near == "." ? "" : error || near.string().starts_with("../..") ? folder_ : near;
}

bool StudentFolder::hasBegun() const {
  try {
    const Submission work = read();
    return work.files != assignment_.stubs() || !work.doubts().empty();
  } catch (const std::runtime_error&) {
    return true;  // The check will say what is wrong.
  }
}

StudentFolder& StudentFolder::inFocus() {
  if (!step().empty() || assignment_.warmUpFiles.empty() || !fs::is_directory(folder_ / kWarmUps) ||
      hasBegun()) {
    return *this;
  }
  if (!warmUps_) {
    StudentArguments arguments = arguments_;
    arguments.step = kWarmUps;
    warmUps_ = std::make_unique<StudentFolder>(arguments);
    warmUps_->waiting_ = this;
  }
  return *warmUps_;
}

Grader& StudentFolder::grader() {
  if (!grader_) {
    GradeOptions options = arguments_.grading;
    options.audience = Audience::Student;
    options.onlyStep = arguments_.step;
    grader_ = std::make_unique<Grader>(assignment_, options);
  }
  return *grader_;
}

Record StudentFolder::withWork(const fs::path& work,
                               const std::function<Record(const Submission&)>& use) {
  try {
    return use(grader().read({{"", work}}));
  } catch (const std::exception& problem) {
    return emptyRecord(assignment_, statusFor(problem), problem.what());
  }
}

Record StudentFolder::check(const fs::path& work) {
  return withWork(work,
                  [&](const Submission& submission) { return checkWork(grader(), submission); });
}

TextStyle StudentFolder::style() const {
  TextStyle style;
  style.color = wantsColor(STDOUT_FILENO);
  style.full = arguments_.full;
  return style;
}

CheckContext StudentFolder::context() const {
  const std::string& typed = arguments_.folder;
  return {step(), shown(), commandName(),
          typed.empty() ? "" : " --dir " + (contains(typed, " ") ? '"' + typed + '"' : typed)};
}

std::string StudentFolder::report(const Record& record) const {
  std::string text = checkReport(record, assignment_, context(), style());
  if (waiting_ != nullptr) {
    const bool areDone = stepToShow(record, assignment_, "") == nullptr;
    text += fmt::format(
        "\n{} start on the assignment:\n{}\n",
        areDone ? "Now" : "Warm-ups are for those new to C++, and carry no points.\nTo skip them,",
        printable((waiting_->shown() / waiting_->assignment_.steps[0].file).string()));
  }
  return text;
}

std::string StudentFolder::reviewIfDone(const Record& record) {
  if (!step().empty() || assignment_.isWarmUps() || !isDone(record, "")) {
    return "";
  }
  // The work may have changed since it was checked. A review that fails takes nothing from it.
  std::string text;
  const Record outcome = withWork(folder_, [&](const Submission& submission) {
    const std::vector<ReviewRemark> remarks = reviewWork(grader().builder(), submission);
    text = remarks.empty() ? "" : "\nEvery step passes. " + reviewText(remarks);
    return record;
  });
  return outcome.status == Status::GraderFault
             ? wrapped("There is no review. " + printableLines(outcome.message))
             : text;
}

std::string StudentFolder::nextHint(const std::string& step) const {
  const auto [hints, seen] = takeHint(assignment_, folder_, step);
  Strings blocks;
  for (size_t i = 0; i < hints.size(); i++) {
    if (i == seen || seen >= hints.size()) {
      blocks.push_back(fmt::format("Hint {} of {} for {}:\n{}", i + 1, hints.size(), step,
                                   wrapped(trim(hints[i]), 2)));
    }
  }
  return join(blocks, "\n") +
         (seen + 1 < hints.size()
              ? "Ask again for the next one.\n"
              : fmt::format("There are no {}hints for this step.\n", hints.empty() ? "" : "more "));
}

std::string StudentFolder::hintAfter(const Record& record) const {
  if (record.status != Status::Graded) {
    return report(record);  // No hint helps before this is fixed.
  }
  if (const StepResult* next = stepToShow(record, assignment_, step())) {
    return nextHint(next->name);
  }
  return waiting_ != nullptr ? waiting_->nextHint(waiting_->assignment_.steps[0].name)
         : assignment_.isWarmUps() || !step().empty()
             ? "It passes, so you need no hint.\n"
             : "Every step passes. For a hint on extra credit, name its step.\n";
}

}  // namespace fenkit
