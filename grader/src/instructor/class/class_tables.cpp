// The class's results for programs: grades.csv and results.json.
#include <fmt/format.h>

#include "instructor/class/graded_class.hpp"

namespace fenkit {
namespace {

std::string submittedText(const Student& student) {
  return student.handin.timing.submitted ? student.handin.timing.submitted->text() : "";
}

}  // namespace

std::string gradesCsv(const GradedClass& graded) {
  Strings header = {"student", "id", "status", "score", "max_score", "extra_credit", "late"};
  const Strings lastHeadings = {"submitted", "name", "section", "final"};
  for (const Step& step : graded.assignment.steps) {
    std::string heading = step.name;
    while (hasItem(header, heading) || hasItem(lastHeadings, heading)) {
      heading += "_step";
    }
    header.push_back(csvCell(heading));
  }
  append(header, lastHeadings);
  std::string csv = join(header, ",") + "\n";
  for (const Student* student : graded.listed()) {
    const Record& record = student->listedRecord();
    const std::optional<bool>& isLate = student->lateness.isLate;
    const auto points = [&](int score) {
      return hasBeenGraded(record.status) ? std::to_string(score) : "";
    };
    Strings row = {inertCsvCell(student->handin.student),
                   inertCsvCell(student->handin.id),
                   nameOf(record.status),
                   points(record.score),
                   std::to_string(record.maxScore),
                   points(record.extraCredit),
                   isLate ? (*isLate ? "yes" : "no") : ""};
    for (const StepResult& step : record.steps) {
      row.push_back(points(step.score));
    }
    append(row,
           {submittedText(*student), inertCsvCell(student->name), inertCsvCell(student->section),
            student->grade.final ? pointsText(*student->grade.final) : ""});
    csv += join(row, ",") + "\n";
  }
  return csv;
}

// A record a line, so that only one at a time is held as a tree.
std::string resultsJson(const GradedClass& graded) {
  std::string json = fmt::format(
      "{{\"format\": 1,\n\"layout\": {},\n\"strays\": {},\n\"gradebook_remarks\": {},\n"
      "\"warnings\": {},\n\"changed_by_upgrade\": {},\n\"copies\": {},\n\"submissions\": [",
      jsonText(graded.lms.name), jsonText(graded.strays, -1),
      jsonText(graded.gradebookRemarks(), -1), jsonText(graded.warnings, -1),
      jsonText(graded.changedByUpgrade, -1), jsonText(copiesJson(graded), -1));
  for (const Student* student : graded.listed()) {
    Json entry = {
        {"student", student->handin.student},
        {"id", student->handin.id},
        {"late", student->lateness.isLate},
        {"submitted", submittedText(*student)},
        {"file_name", student->fileName},
        {"doubts", student->doubts},
        {"name", student->name},
        {"section", student->section},
        {"same_as", student->partner != nullptr ? Json(student->partner->handin.id) : Json()},
        {"comment", join(student->adjustment.comment, "\n")}};
    entry.update(gradeJson(student->grade));
    entry.update(Json(student->listedRecord()));
    json.append(json.ends_with('[') ? "\n" : ",\n").append(jsonText(entry, -1));
  }
  return json += "\n]}\n";
}

}  // namespace fenkit
