// What each student is told.
#include <fmt/format.h>

#include "instructor/class/graded_class.hpp"
#include "instructor/students/adjustments.hpp"
#include "report/mend_report.hpp"

namespace fenkit {
namespace {

std::string adviceOn(const Record& record, bool hasGrade) {
  if (!record.firstToMend.empty()) {
    return fmt::format(
        "\nStart with {0}. To see this on your own machine, and for hints:\n"
        "  grader/fenkit check {0}\n  grader/fenkit hint {0}\n",
        printable(record.firstToMend));
  }
  return hasBeenGraded(record.status) || hasGrade
             ? ""
             : "\nTalk to your instructor. `grader/fenkit pack` makes a zip that can be graded.\n";
}

// A comment on a line stands below that line.
std::string commentText(const Strings& comment, const Files& code) {
  std::string general;
  std::map<std::pair<std::string, size_t>, std::string> onLines;
  for (const std::string& line : comment) {
    const std::optional<LineComment> remark = lineCommentIn(line);
    const Strings source =
        remark && code.contains(remark->file) ? splitLines(code.at(remark->file)) : Strings{};
    if (!remark || remark->line > source.size()) {
      general += "  " + printableName(line) + "\n";
      continue;
    }
    std::string& text = onLines[{remark->file, remark->line}];
    if (text.empty()) {
      text = fmt::format("\n  {}:{}:  {}\n", printable(remark->file), remark->line,
                         printable(trim(replaceAll(source[remark->line - 1], "\t", " "))));
    }
    text += "    ^ " + printableName(remark->text) + "\n";
  }
  for (const auto& [place, text] : onLines) {
    general += text;
  }
  return comment.empty() ? "" : "\nFrom the instructor:\n" + general;
}

}  // namespace

std::string feedbackText(const Student& student, const Assignment& assignment) {
  Record record = student.author().record;
  record.instructorNotes.clear();
  const bool hasGrade = student.grade.final || !student.enteredGrade.empty();
  std::string text = fmt::format("{}: feedback for {}\n\n", printable(assignment.title),
                                 printableName(student.name));
  if (!student.enteredGrade.empty()) {
    text += wrapped(printable(fmt::format("Your grade is the one in the gradebook: {}. What "
                                          "follows is only what the tests found.",
                                          student.enteredGrade))) +
            "\n";
  }
  if (student.partner != nullptr) {
    text += wrapped(printableName(
                fmt::format("This is on the work that {} handed in.", student.partner->name))) +
            "\n";
  }
  if (student.isGroup) {
    text += "This is the group's result. Your own grade is the one in the gradebook.\n\n";
  }
  if (record.status == Status::GraderFault) {
    text += hasGrade ? "The grader failed. This is not your fault.\n"
                     : "The grader failed, so you have no grade yet. This is not your fault.\n";
  } else {
    TextStyle style;
    style.hiddenInputs = false;  // A classmate may still hand in.
    text += gradeReport(record, style) +
            (record.mend && record.mend->proven ? "\n" + mendReport(record, style) : "");
  }
  text += student.enteredGrade.empty() ? gradeText(student.grade) : "";
  text += commentText(student.adjustment.comment, student.author().code);
  return text + (record.status == Status::GraderFault ? "" : adviceOn(record, hasGrade));
}

}  // namespace fenkit
