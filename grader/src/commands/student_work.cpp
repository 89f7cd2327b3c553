#include "commands/student_work.hpp"

#include "assignment/hints.hpp"
#include "assignment/todos.hpp"
#include "support/errors.hpp"

namespace fenkit {

namespace {

// It lies with the work. Intake reads no file whose name starts with a dot.
fs::path hintsFile(const fs::path& folder) {
  return (fs::is_directory(folder) ? folder : folder.parent_path()) / ".fenkit-hints";
}

// By step. A damaged file only brings the first hints again.
std::map<std::string, size_t> countsOfHintsSeen(const fs::path& folder) {
  try {
    return Json::parse(tryReadFile(hintsFile(folder)).value_or("")).at("seen");
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace

Record checkWork(Grader& grader, const Submission& submission) {
  const Assignment& assignment = grader.plan().assignment;
  Record record = grader.grade(submission);
  for (StepResult& step : record.steps) {
    // Extra credit that is not started has been skipped already.
    step.notStarted =
        record.status == Status::Graded && step.status == StepStatus::Failed && !step.extraCredit &&
        (submission.files == assignment.stubs() ||
         (step.score == 0 &&
          areItsTodosUntouched(assignment.step(step.name), assignment, submission.files)));
    if (step.notStarted) {
      step.mistakes.clear();
      for (Failure& failure : step.failures) {
        failure.mistake.clear();
      }
    }
  }
  return record;
}

HintProgress hintsSeen(const Assignment& assignment, const fs::path& folder,
                       const std::string& step) {
  const Strings hints = loadHints(assignment, assignment.step(step));
  return {hints, std::min(countsOfHintsSeen(folder)[step], hints.size())};
}

HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step) {
  constexpr int kFormat = 1;
  const auto [hints, before] = hintsSeen(assignment, folder, step);
  std::map<std::string, size_t> seen = countsOfHintsSeen(folder);
  seen[step] = std::min(before + 1, hints.size());
  try {
    writeFileAtomically(hintsFile(folder), jsonText({{"format", kFormat}, {"seen", seen}}) + "\n");
  } catch (const GraderFault&) {
    return {hints, hints.size()};  // Or the first hint would come for ever.
  }
  return {hints, before};
}

Files filesToHandIn(const Assignment& assignment, const fs::path& folder) {
  const Upload upload = readUpload(folder);
  Submission submission = findSubmission(upload, assignment);
  for (const StudentFile& file : assignment.files) {
    if (!file.required && submission.files.at(file.name) == file.stub) {
      submission.pathsInUpload.erase(file.name);
    }
  }
  return filesAsWritten(upload, submission);
}

}  // namespace fenkit
