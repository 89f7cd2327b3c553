// What each student is told.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "report/mend_report.hpp"

namespace fenkit {
namespace {

const Record& workThatCounts(const GradedStudent& student, const ClassResult& result) {
  return student.workOf ? result.students[*student.workOf].record : student.record;
}

bool costPoints(const StepResult& step) {
  return !step.extraCredit && step.score < step.maxScore;
}

std::string adviceOn(const Record& record, bool hasGrade) {
  if (!record.firstToMend.empty()) {
    return fmt::format(
        "\nStart with {0}. To see this on your own machine, and for hints:\n"
        "  grader/fenkit check {0}\n  grader/fenkit hint {0}\n",
        printable(record.firstToMend));
  }
  return record.status == Status::Graded || (hasGrade && !hasBeenGraded(record.status))
             ? ""
             : "\nTalk to your instructor. `grader/fenkit pack` makes a zip that can be graded.\n";
}

}  // namespace

std::string feedbackText(const GradedStudent& student, const ClassResult& result) {
  Record record = workThatCounts(student, result);
  record.instructorNotes.clear();
  const FinalGrade& grade = student.grade;
  std::string text = fmt::format("{}: feedback for {}\n\n", printable(result.assignment.title),
                                 printableName(student.name));
  if (student.workOf) {
    text += wrapped(printableName(fmt::format("This is on the work that {} handed in.",
                                              result.students[*student.workOf].name))) +
            "\n";
  }
  if (record.status != Status::GraderFault) {
    text += gradeReport(record, {}) + (record.mend ? "\n" + mendReport(record, {}) : "");
  } else {
    text += grade.final ? "The grader failed. This is not your fault.\n"
                        : "The grader failed, so you have no grade yet. This is not your fault.\n";
  }
  if (saysMoreThanScore(grade.sum)) {
    text += "\nYour grade:\n" + sumTable(grade.sum);
  }
  if (!grade.comment.empty()) {
    text += "\nFrom the instructor:\n";
    for (const std::string& line : splitLines(grade.comment)) {
      text += "  " + printableName(line) + "\n";
    }
  }
  return text +
         (record.status == Status::GraderFault ? "" : adviceOn(record, grade.final.has_value()));
}

std::string lostPointsText(const Record& record) {
  Strings sentences;
  Strings said;
  for (const StepResult& step : record.steps) {
    if (!costPoints(step) || !hasBeenGraded(record.status)) {
      continue;
    }
    const std::string cause =
        step.buildError          ? record.message
        : !step.mistakes.empty() ? "Likely cause: " + step.mistakes[0].explanation
        : !step.failures.empty() ? "It fails on " + step.failures[0].input + "."
                                 : step.summary;
    sentences.push_back(fmt::format("Step {}: {}/{}.", step.name, step.score, step.maxScore));
    if (!cause.empty() && !hasItem(said, cause)) {
      sentences.push_back(said.emplace_back(cause));
    }
  }
  return replaceAll(join(sentences, " "), "\n", " ");
}

bool isInFeedbackZip(const GradedStudent& student, const ClassResult& result) {
  return !student.handin->feedbackPath.empty() &&
         workThatCounts(student, result).status != Status::GraderFault;
}

}  // namespace fenkit
