// report.html: the page in grader/web/report/, with the class's data put inside. Its data.js
// describes that data.
#include <fmt/format.h>

#include "instructor/class/graded_class.hpp"
#include "instructor/class/one_file_page.hpp"
#include "report/text_report.hpp"
#include "support/places.hpp"

namespace fenkit {
namespace {

// Makes each text in it printable, whoever wrote it.
void makePrintable(Json& json) {
  if (json.is_string()) {
    Strings lines = split(replaceAll(json.get_ref<std::string&>(), "\t", "    "), '\n');
    std::ranges::transform(lines, lines.begin(), printableName);
    json = join(lines, "\n");
  } else if (json.is_structured()) {
    std::for_each(json.begin(), json.end(), makePrintable);
  }
}

// Unlike a name, code shows its odd spaces: they may be its fault.
Json codeData(const Files& files) {
  return jsonListOf(files, [](const auto& file) {
    return Json{{"name", file.first},
                {"text", printableLines(replaceAll(file.second, "\t", "    "))}};
  });
}

// By name, with their explanations.
Files mistakesIn(const std::vector<Mistake>& mistakes, const std::optional<BuildError>& error) {
  Files named;
  for (const Mistake& mistake : mistakes) {
    named.emplace(mistake.name, mistake.explanation);
  }
  if (error && !error->mistake.name.empty()) {
    named.emplace(error->mistake.name, error->mistake.explanation);
  }
  return named;
}

Files mistakesIn(const Record& record) {
  Files named = mistakesIn({}, record.buildError);
  for (const StepResult& step : record.steps) {
    named.merge(mistakesIn(step.mistakes, step.buildError));
  }
  return named;
}

Json pointsByName(const std::map<std::string, Hundredths>& points) {
  Json json = Json::object();
  for (const auto& [name, each] : points) {
    json[name] = pointsJson(each);
  }
  return json;
}

// What each marker's file has, so that a save from another browser loses none of it.
Json savedRowsOf(const Student& student) {
  Json rows = Json::object();
  for (const AdjustmentRow& row : student.adjustmentRows) {
    const bool isCurrent = row.markedFiles.empty() && !student.marksAreStale;
    if (const std::string name = row.file.filename(); name.starts_with("marks")) {
      rows[name] = {{"cells", row.cells},
                    {"fingerprint", isCurrent ? student.author().fingerprint : row.markedFiles}};
    }
  }
  return rows;
}

// It tells of the work that counts, which may be a partner's.
Json rowOf(const Student& student, const GradedClass& graded) {
  const Student& author = student.author();
  const Record& record = author.record;
  const std::optional<Moment>& submitted = author.handin.timing.submitted;
  const auto stepRow = [](const StepResult& step) {
    return Json{
        {"status", nameOf(step.status)}, {"score", step.score}, {"bytes", step.sourceBytes}};
  };
  return {{"name", student.name},
          {"account", student.handin.student + " " + join(student.otherIds, " ")},
          {"id", printableName(student.id)},
          {"key", student.fileName},
          {"section", student.section},
          {"listed", student.isListed()},
          {"handedIn", student.isInDownload},
          {"late", author.lateness.isLate == true || student.grade.daysLate > 0},
          {"submitted", submitted ? submitted->text() : ""},
          {"status", nameOf(record.status)},
          {"message", record.message},
          {"score", hasBeenGraded(record.status) ? Json(record.score) : Json()},
          {"final", pointsJson(student.grade.final)},
          {"isSet", student.adjustment.set.has_value()},
          {"waitsFor", student.grade.waitsFor},
          {"workOf",
           student.partner != nullptr ? Json(student.partner - graded.students.data()) : Json()},
          {"extra", record.extraCredit},
          {"untouched", author.isUntouched},
          {"fingerprint", author.fingerprint},
          {"marks", pointsByName(student.adjustment.marks)},
          {"marksAreStale", student.marksAreStale},
          {"saved", savedRowsOf(student)},
          {"mend", record.mend},
          {"isMendCredited", student.grade.has(SumLine::Kind::Mend)},
          {"steps", jsonListOf(record.steps, stepRow)},
          {"mistakes", jsonListOf(mistakesIn(record), [](const auto& each) { return each.first; })},
          {"doubts", student.isWorthACheck() ? student.doubts : Strings{}},
          {"repairs", record.repairs},
          {"notes", record.instructorNotes}};
}

Json copySetData(const CopySet& set, const GradedClass& graded) {
  const auto memberData = [&](const CopySet::Member& member) {
    Json data = {{"files", member.files}};
    if (member.isEarlier) {
      data["earlier"] = member.student->name;
      data["code"] = codeData(member.student->code);
    } else {
      data["student"] = member.student - graded.students.data();
    }
    return data;
  };
  return {{"sameNames", set.hasSameNames}, {"members", jsonListOf(set.members, memberData)}};
}

Json overviewData(const GradedClass& graded) {
  std::map<std::string, std::set<std::string>> explanations;
  for (const Student& student : graded.students) {
    for (const auto& [name, explanation] : mistakesIn(student.record)) {
      explanations[name].insert(explanation);
    }
  }
  const auto stepOf = [](const Step& step) {
    return Json{{"name", step.name}, {"points", step.points}, {"extra", step.extraCredit}};
  };
  const Record& any = graded.students.front().record;
  return {{"title", graded.assignment.title},
          {"layout", graded.lms.name},
          {"maxScore", graded.assignment.maxScore()},
          {"seed", std::to_string(any.seed)},
          {"strict", any.strict},
          {"steps", jsonListOf(graded.assignment.steps, stepOf)},
          {"criteria", pointsByName(graded.policy.byHand)},
          {"command", graded.policy.byHand.empty() ? "" : graded.command},
          {"students",
           jsonListOf(graded.students, [&](const Student& each) { return rowOf(each, graded); })},
          {"explanations", explanations},
          {"copies", jsonListOf(findCopies(graded),
                                [&](const CopySet& set) { return copySetData(set, graded); })},
          {"earlierCount", graded.earlier.size()},
          {"warnings", graded.warnings},
          {"changedByUpgrade", graded.changedByUpgrade},
          {"strays", graded.strays},
          {"gradebook", graded.gradebookRemarks()}};
}

// The evidence is text as the terminal shows it. The page sets the sentences around it itself.
Json buildErrorData(BuildError error) {
  const Mistake mistake = std::exchange(error.mistake, {});
  return {{"text", buildErrorText(error, {})},
          {"rule", ""},
          {"mistake", mistake.name},
          {"cause", mistake.explanation}};
}

Json stepData(const StepResult& step) {
  Json failures = Json::array();
  if (step.buildError) {
    failures.push_back(buildErrorData(*step.buildError));
  }
  for (const Failure& failure : step.failures) {
    StepResult evidence;
    evidence.failures = {failure};
    evidence.failures[0].rule.clear();
    failures.push_back(
        {{"text", stepDetail(evidence, {})}, {"rule", failure.rule}, {"mistake", failure.mistake}});
  }
  return {{"builds", !step.buildError},
          {"passed", step.casesPassed},
          {"total", step.casesTotal},
          {"working", step.working},
          {"summary", step.summary},
          {"failures", failures},
          {"mistakes", mistakesIn(step.mistakes, step.buildError)}};
}

// The page parses this only when the student is opened. All but the grade and the comment is on
// their own work.
Json detailData(const Student& student) {
  const Record& record = student.record;
  const auto lineData = [](const SumLine& line) {
    return Json{{"kind", nameOf(line.kind)},
                {"label", line.label},
                {"change", changeText(line)},
                {"total", totalText(line)}};
  };
  const auto remarkData = [](const ReviewRemark& remark) {
    return Json{{"file", remark.place.file}, {"line", remark.place.line}, {"text", remark.advice}};
  };
  const auto partData = [](const SetAside& part) {
    return Json{{"file", part.file}, {"first", part.firstLine}, {"last", part.lastLine}};
  };
  return {
      {"sum", jsonListOf(student.grade.sum, lineData)},
      {"fixes", student.grade.fixes},
      {"entered", student.enteredGrade},
      {"comment", student.adjustment.comment},
      {"error",
       record.buildError && !record.setAside.empty() ? buildErrorData(*record.buildError) : Json()},
      {"setAside", jsonListOf(record.setAside, partData)},
      {"steps", jsonListOf(record.steps, stepData)},
      {"warnings", record.notes},
      {"review", jsonListOf(student.review, remarkData)},
      {"code", codeData(student.code)}};
}

}  // namespace

std::string reportHtml(const GradedClass& graded) {
  std::string data;
  const auto add = [&](const std::string& id, Json json) {
    makePrintable(json);
    data += dataElement(id, json);
  };
  add("class-data", overviewData(graded));
  for (size_t i = 0; i < graded.students.size(); i++) {
    add(fmt::format("student-{}", i), detailData(graded.students[i]));
  }
  return oneFilePage(fenkitRoot() / "grader/web/report/report.html", data);
}

}  // namespace fenkit
