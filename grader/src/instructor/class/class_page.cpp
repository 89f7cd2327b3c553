// report.html: the page in grader/web/report/, with its style, its scripts and the data put inside.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "instructor/class/one_file_page.hpp"
#include "report/text_report.hpp"
#include "support/places.hpp"

namespace fenkit {
namespace {

Value shownTexts(const Strings& texts) {
  return Value::listOf(texts, [](const std::string& text) { return printableName(text); });
}

// Also adds the student's mistakes to `explanations`.
Value rowOf(const GradedStudent& student, Value& explanations) {
  const Record& record = student.record;
  Strings mistakes;
  for (const StepResult& step : record.steps) {
    for (const Mistake& mistake : step.mistakes) {
      addOnce(mistakes, mistake.name);
      if (explanations[mistake.name].isNull()) {
        explanations.set(mistake.name, printable(mistake.explanation));
      }
    }
  }
  const auto stepRow = [](const StepResult& step) {
    Value row = Value::table().set("status", nameOf(step.status)).set("score", step.score);
    return step.sourceBytes ? row.set("bytes", *step.sourceBytes) : row;
  };
  return Value::table()
      .set("name", printableName(student.handin->student))
      .set("id", printableName(student.handin->id))
      .set("late", student.handin->late.value_or(false))
      .set("submitted", printable(student.handin->submitted))
      .set("status", nameOf(record.status))
      .set("message", printableName(record.message))
      .set("score", hasBeenGraded(record.status) ? Value(record.score) : Value())
      .set("extra", record.extraCredit)
      .set("steps", Value::listOf(record.steps, stepRow))
      .set("mistakes", mistakes)
      .set("doubts", shownTexts(student.doubts))
      .set("repairs", shownTexts(record.repairs))
      .set("notes", shownTexts(record.instructorNotes));
}

Value overviewData(const ClassResult& result) {
  Value explanations = Value::table();
  Value students = Value::listOf(
      result.students, [&](const GradedStudent& student) { return rowOf(student, explanations); });
  const auto stepOf = [](const Step& step) {
    return Value::table()
        .set("name", step.name)
        .set("points", step.points)
        .set("extra", step.extraCredit);
  };
  const auto indexesOf = [](const std::vector<size_t>& set) {
    return Value::listOf(set, [](size_t index) { return index; });
  };
  const Record& any = result.students.front().record;
  return Value::table()
      .set("title", result.assignment.title)
      .set("layout", result.roster.layout)
      .set("maxScore", result.assignment.maxScore())
      .set("seed", std::to_string(any.seed))
      .set("strict", any.strict)
      .set("steps", Value::listOf(result.assignment.steps, stepOf))
      .set("students", std::move(students))
      .set("explanations", std::move(explanations))
      .set("identical", Value::listOf(identicalSubmissions(result), indexesOf))
      .set("strays", shownTexts(result.roster.strays))
      .set("gradebook", shownTexts(result.gradebook ? result.gradebook->remarks : Strings{}));
}

// The page parses this only when the student is opened.
Value detailData(const GradedStudent& student) {
  Value code = Value::list();
  for (const auto& [name, text] : student.code) {
    code.add(Value::table()
                 .set("name", printable(name))
                 .set("text", printableLines(replaceAll(text, "\t", "    "))));
  }
  const auto detailOf = [](const StepResult& step) { return stepDetail(step, {}); };
  return Value::table()
      .set("steps", Value::listOf(student.record.steps, detailOf))
      .set("warnings", shownTexts(student.record.notes))
      .set("code", std::move(code));
}

}  // namespace

std::string reportHtml(const ClassResult& result) {
  std::string data = dataElement("class-data", overviewData(result));
  for (size_t i = 0; i < result.students.size(); i++) {
    data += dataElement(fmt::format("student-{}", i), detailData(result.students[i]));
  }
  return oneFilePage(fenkitRoot() / "grader/web/report/report.html", data);
}

}  // namespace fenkit
