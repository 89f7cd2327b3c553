// report.html: the page in grader/web/report/, with the class's data put inside. Its data.js
// describes that data.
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

std::string shownCode(const std::string& code) {
  return printableLines(replaceAll(code, "\t", "    "));
}

Value codeData(const Files& files) {
  Value code = Value::list();
  for (const auto& [name, text] : files) {
    code.add(Value::table().set("name", printable(name)).set("text", shownCode(text)));
  }
  return code;
}

Value mendData(const Mend& mend) {
  const auto editData = [](const Edit& edit) {
    return Value::table()
        .set("file", printable(edit.file))
        .set("line", edit.line)
        .set("before", shownCode(edit.before))
        .set("after", shownCode(edit.after));
  };
  return Value::table().set("score", mend.score).set("edits", Value::listOf(mend.edits, editData));
}

std::vector<Mistake> mistakesIn(const StepResult& step) {
  std::vector<Mistake> mistakes = step.mistakes;
  const auto isTheBuildError = [&](const Mistake& mistake) {
    return mistake.name == step.buildError->mistake.name;
  };
  if (step.buildError && !step.buildError->mistake.name.empty() &&
      std::none_of(mistakes.begin(), mistakes.end(), isTheBuildError)) {
    mistakes.push_back(step.buildError->mistake);
  }
  return mistakes;
}

// Also adds each wording of the student's mistakes to `explanations`.
Value rowOf(const GradedStudent& student,
            std::map<std::string, std::set<std::string>>& explanations) {
  const Record& record = student.record;
  Strings mistakes;
  for (const StepResult& step : record.steps) {
    for (const Mistake& mistake : mistakesIn(step)) {
      addOnce(mistakes, mistake.name);
      explanations[mistake.name].insert(printable(mistake.explanation));
    }
  }
  const auto stepRow = [](const StepResult& step) {
    Value row = Value::table().set("status", nameOf(step.status)).set("score", step.score);
    return step.sourceBytes ? row.set("bytes", *step.sourceBytes) : row;
  };
  const std::optional<Hundredths>& final = student.grade.final;
  return Value::table()
      .set("name", printableName(student.name))
      .set("account", printableName(student.handin->student))
      .set("id", printableName(student.handin->id))
      .set("key", student.fileName)
      .set("section", printableName(student.section))
      .set("late", student.handin->late.value_or(false) || student.grade.daysLate > 0)
      .set("submitted", printable(student.handin->submitted))
      .set("status", nameOf(record.status))
      .set("message", printableName(record.message))
      .set("score", hasBeenGraded(record.status) ? Value(record.score) : Value())
      .set("final", final ? Value(static_cast<double>(*final) / 100) : Value())
      .set("workOf", student.workOf ? Value(*student.workOf) : Value())
      .set("extra", record.extraCredit)
      .set("untouched", student.isUntouched)
      .set("mend", record.mend ? mendData(*record.mend) : Value())
      .set("steps", Value::listOf(record.steps, stepRow))
      .set("mistakes", mistakes)
      .set("doubts", shownTexts(student.isWorthACheck() ? student.doubts : Strings{}))
      .set("repairs", shownTexts(record.repairs))
      .set("notes", shownTexts(record.instructorNotes));
}

Value copySetData(const CopySet& set, const ClassResult& result) {
  const auto memberData = [&](const CopySet::Member& member) {
    Value data = Value::table().set("files", Value::listOf(member.files, printable));
    if (!member.isEarlier) {
      return data.set("student", member.index);
    }
    const EarlierWork& work = result.earlier[member.index];
    return data.set("earlier", printableName(work.label)).set("code", codeData(work.code));
  };
  return Value::table()
      .set("sameNames", set.hasSameNames)
      .set("members", Value::listOf(set.members, memberData));
}

Value overviewData(const ClassResult& result) {
  std::map<std::string, std::set<std::string>> wordings;
  Value students = Value::listOf(
      result.students, [&](const GradedStudent& student) { return rowOf(student, wordings); });
  Value explanations = Value::table();
  for (const auto& [name, texts] : wordings) {
    explanations.set(name, Strings(texts.begin(), texts.end()));
  }
  const auto stepOf = [](const Step& step) {
    return Value::table()
        .set("name", step.name)
        .set("points", step.points)
        .set("extra", step.extraCredit);
  };
  const auto setData = [&](const CopySet& set) { return copySetData(set, result); };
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
      .set("copies", Value::listOf(findCopies(result), setData))
      .set("earlierCount", result.earlier.size())
      .set("warnings", shownTexts(result.warnings))
      .set("strays", shownTexts(result.roster.strays))
      .set("gradebook", shownTexts(result.gradebook ? result.gradebook->remarks : Strings{}));
}

// The evidence is text as the terminal shows it. The page sets the sentences around it itself.
Value stepData(const StepResult& step) {
  Value failures = Value::list();
  const auto add = [&](const StepResult& evidence, const std::string& rule,
                       const std::string& mistake) {
    failures.add(Value::table()
                     .set("text", stepDetail(evidence, {}))
                     .set("rule", printable(rule))
                     .set("mistake", mistake));
  };
  if (step.buildError) {
    StepResult evidence;
    evidence.buildError = step.buildError;
    evidence.buildError->mistake = {};
    add(evidence, "", step.buildError->mistake.name);
  }
  for (const Failure& failure : step.failures) {
    StepResult evidence;
    evidence.failures = {failure};
    evidence.failures[0].rule.clear();
    add(evidence, failure.rule, failure.mistake);
  }
  Value mistakes = Value::table();
  for (const Mistake& mistake : mistakesIn(step)) {
    mistakes.set(mistake.name, printable(mistake.explanation));
  }
  return Value::table()
      .set("builds", !step.buildError)
      .set("passed", step.casesPassed)
      .set("total", step.casesTotal)
      .set("working", printable(step.working))
      .set("summary", printableLines(step.summary))
      .set("failures", std::move(failures))
      .set("mistakes", std::move(mistakes));
}

// The page parses this only when the student is opened.
Value detailData(const GradedStudent& student) {
  const auto lineData = [](const SumLine& line) {
    return Value::table()
        .set("kind", nameOf(line.kind))
        .set("label", printableName(line.label))
        .set("change", changeText(line))
        .set("total", totalText(line));
  };
  return Value::table()
      .set("sum", Value::listOf(student.grade.sum, lineData))
      .set("comment", printableLines(student.grade.comment))
      .set("steps", Value::listOf(student.record.steps, stepData))
      .set("warnings", shownTexts(student.record.notes))
      .set("code", codeData(student.code));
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
