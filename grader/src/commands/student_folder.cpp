#include "commands/student_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "commands/student_work.hpp"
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
  if (!arguments_.step.empty()) {
    assignment_.step(arguments_.step);
  }
}

std::string StudentFolder::shown(const std::string& name) const {
  std::error_code error;
  const fs::path near = fs::proximate(folder_, error);
  const fs::path path = (error || near.string().starts_with("../..") ? folder_ : near) / name;
  return path.lexically_normal().string();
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
  return withWork(work, [&](const Submission& submission) { return grader().grade(submission); });
}

TextStyle StudentFolder::style() const {
  TextStyle style;
  style.color = wantsColor(STDOUT_FILENO);
  style.wholeErrors = arguments_.full;
  return style;
}

std::string StudentFolder::report(const Record& record) const {
  const std::string folder = shown("");
  const std::string& typed = arguments_.folder;
  const std::string dirFlag =
      typed.empty() ? "" : " --dir " + (contains(typed, " ") ? '"' + typed + '"' : typed);
  return checkReport(record, assignment_,
                     {arguments_.step, folder == "." ? "" : folder, commandName(), dirFlag},
                     style());
}

std::string StudentFolder::review(const Record& record) {
  if (!arguments_.step.empty() || !isDone(record, "")) {
    return "";
  }
  // The work may have changed since it was checked. A review that fails takes nothing from it.
  std::string text;
  const Record outcome = withWork(folder_, [&](const Submission& submission) {
    text = reviewText(reviewWork(grader().builder(), submission));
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

}  // namespace fenkit
