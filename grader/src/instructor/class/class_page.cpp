// report.html: the page in grader/web/report/, with its style, its scripts and the data put inside.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "report/text_report.hpp"
#include "support/errors.hpp"
#include "support/places.hpp"

namespace fenkit {
namespace {

// With no "<" in it, no text can end the element or open a comment.
std::string dataElement(const std::string& id, const Value& data) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     replaceAll(toJson(data, -1), "<", "\\u003c"));
}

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

// Joins a module and those that it imports into one, since a page on disk cannot load modules.
std::string bundled(const fs::path& folder, const std::string& name, Strings& included) {
  static const Pattern import(R"re(^import \{.*\} from "\./(.+)";$)re");
  std::string imported;
  std::string own;
  for (const std::string& line : splitLines(withLineFeeds(readFile(folder / name)))) {
    const std::optional<Strings> parts = import.search(line);
    if (!parts) {
      own += line.substr(line.starts_with("export ") ? sizeof "export" : 0) + "\n";
    } else if (!hasItem(included, (*parts)[1])) {
      included.push_back((*parts)[1]);
      imported += bundled(folder, (*parts)[1], included);
    }
  }
  return imported + own;
}

}  // namespace

std::string reportHtml(const ClassResult& result) {
  const fs::path folder = fenkitRoot() / "grader/web/report";
  const std::string page =
      replaceAll(readFile(folder / "report.html"), R"(<link rel="stylesheet" href="report.css">)",
                 "<style>\n" + readFile(folder / "report.css") + "</style>");
  const std::string_view scriptTag = R"(<script type="module" src="main.js"></script>)";
  const size_t script = page.find(scriptTag);
  if (script == std::string::npos) {
    throw GraderFault("grader/web/report/report.html does not load main.js.");
  }
  std::string html = page.substr(0, script) + dataElement("class-data", overviewData(result));
  for (size_t i = 0; i < result.students.size(); i++) {
    html += dataElement(fmt::format("student-{}", i), detailData(result.students[i]));
  }
  Strings included;
  html += "<script type=\"module\">\n" + bundled(folder, "main.js", included) + "</script>";
  return html.append(page, script + scriptTag.size());
}

}  // namespace fenkit
