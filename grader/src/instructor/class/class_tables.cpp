// The class's results for programs: grades.csv and results.json.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"

namespace fenkit {

std::string gradesCsv(const ClassResult& result) {
  Strings header = {"student", "id", "status", "score", "max_score", "extra_credit", "late"};
  for (const Step& step : result.assignment.steps) {
    header.push_back(csvCell(step.name));
  }
  std::string csv = join(header, ",") + ",submitted\n";
  for (const GradedStudent& student : result.students) {
    const Record& record = student.record;
    const Handin& handin = *student.handin;
    const auto points = [&](int score) {
      return record.status == Status::GraderFault ? "" : std::to_string(score);
    };
    Strings row = {inertCsvCell(handin.student),
                   inertCsvCell(handin.id),
                   nameOf(record.status),
                   points(record.score),
                   std::to_string(record.maxScore),
                   points(record.extraCredit),
                   handin.late ? (*handin.late ? "yes" : "no") : ""};
    for (const StepResult& step : record.steps) {
      row.push_back(points(step.score));
    }
    row.push_back(inertCsvCell(handin.submitted));
    csv += join(row, ",") + "\n";
  }
  return csv;
}

// A record a line, so that only one at a time is held as a tree.
std::string resultsJson(const ClassResult& result) {
  std::string json = fmt::format(
      "{{\"format\": 1,\n\"layout\": {},\n\"strays\": {},\n\"gradebook_remarks\": {},\n"
      "\"submissions\": [",
      toJson(result.roster.layout), toJson(result.roster.strays, -1),
      toJson(result.gradebook ? result.gradebook->remarks : Strings{}, -1));
  for (const GradedStudent& student : result.students) {
    const Handin& handin = *student.handin;
    Value entry = Value::table()
                      .set("student", handin.student)
                      .set("id", handin.id)
                      .set("late", handin.late ? Value(*handin.late) : Value())
                      .set("submitted", handin.submitted)
                      .set("file_name", student.fileName)
                      .set("doubts", student.doubts);
    const Value record = toValue(student.record);
    for (const std::string& key : record.keys()) {
      entry.set(key, record[key]);
    }
    json.append(&student == result.students.data() ? "\n" : ",\n").append(toJson(entry, -1));
  }
  return json += "\n]}\n";
}

}  // namespace fenkit
