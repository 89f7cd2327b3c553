// The class's results for programs: grades.csv and results.json.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"

namespace fenkit {
namespace {

Value sumLineValue(const SumLine& line) {
  return Value::table()
      .set("kind", nameOf(line.kind))
      .set("label", line.label)
      .set("change", pointsValue(line.change))
      .set("total", pointsValue(line.total))
      .set("out_of", pointsValue(line.outOf));
}

}  // namespace

std::string gradesCsv(const ClassResult& result) {
  Strings header = {"student", "id", "status", "score", "max_score", "extra_credit", "late"};
  const Strings lastHeadings = {"submitted", "name", "section", "final"};
  for (const Step& step : result.assignment.steps) {
    std::string heading = step.name;
    while (hasItem(header, heading) || hasItem(lastHeadings, heading)) {
      heading += "_step";
    }
    header.push_back(csvCell(heading));
  }
  append(header, lastHeadings);
  std::string csv = join(header, ",") + "\n";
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
    append(row, {inertCsvCell(handin.submitted), inertCsvCell(student.name),
                 inertCsvCell(student.section),
                 student.grade.final ? pointsText(*student.grade.final) : ""});
    csv += join(row, ",") + "\n";
  }
  return csv;
}

// A record a line, so that only one at a time is held as a tree.
std::string resultsJson(const ClassResult& result) {
  std::string json = fmt::format(
      "{{\"format\": 1,\n\"layout\": {},\n\"strays\": {},\n\"gradebook_remarks\": {},\n"
      "\"warnings\": {},\n\"copies\": {},\n\"submissions\": [",
      toJson(result.roster.layout), toJson(result.roster.strays, -1),
      toJson(result.gradebook ? result.gradebook->remarks : Strings{}, -1),
      toJson(result.warnings, -1), toJson(copiesValue(result), -1));
  for (const GradedStudent& student : result.students) {
    const Handin& handin = *student.handin;
    Value entry =
        Value::table()
            .set("student", handin.student)
            .set("id", handin.id)
            .set("late", handin.late ? Value(*handin.late) : Value())
            .set("submitted", handin.submitted)
            .set("file_name", student.fileName)
            .set("doubts", student.doubts)
            .set("name", student.name)
            .set("section", student.section)
            .set("days_late", student.grade.daysLate)
            .set("same_as",
                 student.workOf ? Value(result.students[*student.workOf].handin->id) : Value())
            .set("comment", student.grade.comment)
            .set("sum", Value::listOf(student.grade.sum, sumLineValue))
            .set("final", pointsValue(student.grade.final));
    const Value record = toValue(student.record);
    for (const std::string& key : record.keys()) {
      entry.set(key, record[key]);
    }
    json.append(&student == result.students.data() ? "\n" : ",\n").append(toJson(entry, -1));
  }
  return json += "\n]}\n";
}

}  // namespace fenkit
