#include "instructor/class/class_grades.hpp"

#include <fmt/format.h>

namespace fenkit {
namespace {

FinalGrade gradeOfStudent(const Student& student, const Policy& policy,
                          std::optional<int> daysLate) {
  const Student& author = student.author();
  const bool namesAuthor = student.partner != nullptr && student.partner != student.group;
  FinalGrade grade = finalGradeOf(author.record, policy, daysLate, student.adjustment,
                                  namesAuthor ? author.name : "");
  if (author.awaitsMendSearch && !student.adjustment.set) {
    grade.waitFor("the search for a small fix");
  }
  return grade;
}

void noteChangeByUpgrade(const Student& student, GradedClass& graded) {
  const Policy& old = *graded.policy.beforeUpgrade;
  const Student& author = student.author();
  const std::optional<int> days =
      author.lateness.days ? author.lateness.days : latenessOf(author.handin.timing, old).days;
  const std::optional<Hundredths> before = gradeOfStudent(student, old, days.value_or(0)).final;
  if (before && before != student.grade.final) {
    graded.changedByUpgrade.push_back(
        fmt::format("{}: {} -> {}.", student.label(), pointsText(*before),
                    student.grade.final ? pointsText(*student.grade.final) : "no grade yet"));
  }
}

// A spreadsheet does not say which files were marked. Those are then the ones of that day.
void checkMarkedFiles(Student& student, History::OfStudent& past) {
  const std::string& now = student.author().fingerprint;
  const std::map<std::string, Hundredths>& given = student.adjustment.marks;
  const std::string marks = Json(given).dump();
  if (std::exchange(past.marks, marks) != marks) {
    past.markedFiles = now;
  }
  std::map<std::string, bool> isCurrent;  // By column: has any row that fills it seen these files?
  for (const AdjustmentRow& row : student.adjustmentRows) {
    for (const auto& [column, text] : row.cells) {
      if (given.contains(column) || (column == "comment" && !row.markedFiles.empty())) {
        isCurrent[column] |= (row.markedFiles.empty() ? past.markedFiles : row.markedFiles) == now;
      }
    }
  }
  student.marksAreStale =
      std::ranges::any_of(isCurrent, [](const auto& each) { return !each.second; });
  if (student.marksAreStale && !student.adjustment.set) {
    student.addCheck("The files have changed since they were marked.");
  }
}

Strings latenessWarnings(const GradedClass& graded) {
  size_t late = 0;
  Strings unknown;
  for (const Student* student : graded.listed()) {
    const std::optional<int>& given = student->adjustment.daysLate;
    const Lateness& lateness = student->author().lateness;
    late += (given ? given > 0 : lateness.isLate == true) ? 1U : 0U;
    if (!given && !lateness.isLate && lateness.days && student->isInDownload) {
      unknown.push_back(student->name);
    }
  }
  if (graded.policy.latePercentPerDay == 0) {
    return late == 0
               ? Strings{}
               : Strings{fmt::format("Lateness costs nothing, since the policy has no "
                                     "late_percent_per_day. {} late.",
                                     countOf(late, "student") + (late == 1 ? " was" : " were"))};
  }
  return unknown.empty() ? Strings{}
                         : Strings{fmt::format(
                               "The download has no times, so only days_late makes these late: {}.",
                               firstFew(unknown))};
}

}  // namespace

void applyPolicy(GradedClass& graded) {
  for (Student& student : graded.students) {
    student.grade = gradeOfStudent(student, graded.policy, student.author().lateness.days);
  }
}

void reviewGrades(GradedClass& graded, History& history) {
  append(graded.warnings, latenessWarnings(graded));
  for (Student& student : graded.students) {
    if (!student.isListed()) {
      continue;
    }
    const Adjustment& adjustment = student.adjustment;
    if (graded.policy.latePercentPerDay > 0 && !student.lateness.note.empty() &&
        student.grade.final && student.partner == nullptr && !adjustment.daysLate &&
        !adjustment.set) {
      student.addCheck(student.lateness.note);
    }
    if ((adjustment.add || !adjustment.marks.empty()) && student.grade.sum.empty()) {
      graded.warnings.push_back(student.label() +
                                ": add and marks do nothing, since no work was graded. Use set.");
    }
    checkMarkedFiles(student, history.students[student.fileName]);
    if (graded.policy.beforeUpgrade) {
      noteChangeByUpgrade(student, graded);
    }
  }
}

}  // namespace fenkit
