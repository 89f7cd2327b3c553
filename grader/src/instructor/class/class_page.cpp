// report.html: the page in grader/web/report/, with the class's data put inside. Its data.js
// describes that data.
#include <fmt/format.h>

#include "instructor/class/graded_class.hpp"
#include "instructor/class/one_file_page.hpp"
#include "report/text_report.hpp"
#include "support/places.hpp"

namespace fenkit {
namespace {

template <typename Items, typename Convert>
Json pageList(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) {
    list.push_back(convert(item));
  }
  return list;
}

Json shownTexts(const Strings& texts) {
  return pageList(texts, printableName);
}

std::string shownCode(const std::string& code) {
  return printableLines(replaceAll(code, "\t", "    "));
}

Json codeData(const Files& files) {
  return pageList(files, [](const auto& file) {
    return Json{{"name", printable(file.first)}, {"text", shownCode(file.second)}};
  });
}

Json mendData(const Mend& mend, const FinalGrade& grade) {
  const auto editData = [](const Edit& edit) {
    return Json{{"file", printable(edit.file)},
                {"line", edit.line},
                {"before", shownCode(edit.before)},
                {"after", shownCode(edit.after)}};
  };
  return {{"score", mend.score},
          {"proven", mend.proven},
          {"credited", grade.has(SumLine::Kind::Mend)},
          {"edits", pageList(mend.edits, editData)}};
}

// By name, with their explanations.
Files mistakesIn(const std::vector<Mistake>& mistakes, const std::optional<BuildError>& error) {
  Files named;
  for (const Mistake& mistake : mistakes) {
    named.emplace(mistake.name, printable(mistake.explanation));
  }
  if (error && !error->mistake.name.empty()) {
    named.emplace(error->mistake.name, printable(error->mistake.explanation));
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

// It tells of the work that counts, which may be a partner's.
Json rowOf(const Student& student, const GradedClass& graded) {
  const Student& author = student.author();
  const Record& record = author.record;
  const std::optional<Moment>& submitted = author.handin.timing.submitted;
  const auto stepRow = [](const StepResult& step) {
    return Json{
        {"status", nameOf(step.status)}, {"score", step.score}, {"bytes", step.sourceBytes}};
  };
  return {{"name", printableName(student.name)},
          {"account", printableName(student.handin.student + " " + join(student.otherIds, " "))},
          {"id", printableName(student.id)},
          {"key", student.fileName},
          {"section", printableName(student.section)},
          {"listed", student.isListed()},
          {"handedIn", student.isInDownload},
          {"late", author.lateness.isLate == true || student.grade.daysLate > 0},
          {"submitted", submitted ? submitted->text() : ""},
          {"status", nameOf(record.status)},
          {"message", printableName(record.message)},
          {"score", hasBeenGraded(record.status) ? Json(record.score) : Json()},
          {"final", pointsJson(student.grade.final)},
          {"isSet", student.adjustment.set.has_value()},
          {"waitsFor", shownTexts(student.grade.waitsFor)},
          {"workOf",
           student.partner != nullptr ? Json(student.partner - graded.students.data()) : Json()},
          {"extra", record.extraCredit},
          {"untouched", author.isUntouched},
          {"fingerprint", author.fingerprint},
          {"marks", pointsByName(student.adjustment.marks)},
          {"marksAreStale", !student.adjustment.markedFiles.empty()},
          {"mend", record.mend ? mendData(*record.mend, student.grade) : Json()},
          {"steps", pageList(record.steps, stepRow)},
          {"mistakes", pageList(mistakesIn(record), [](const auto& each) { return each.first; })},
          {"doubts", shownTexts(student.isWorthACheck() ? student.doubts : Strings{})},
          {"repairs", shownTexts(record.repairs)},
          {"notes", shownTexts(record.instructorNotes)}};
}

Json copySetData(const CopySet& set, const GradedClass& graded) {
  const auto memberData = [&](const CopySet::Member& member) {
    Json data = {{"files", pageList(member.files, printable)}};
    if (member.isEarlier) {
      data["earlier"] = printableName(graded.earlier[member.index].label);
      data["code"] = codeData(graded.earlier[member.index].code);
    } else {
      data["student"] = member.index;
    }
    return data;
  };
  return {{"sameNames", set.hasSameNames}, {"members", pageList(set.members, memberData)}};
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
          {"steps", pageList(graded.assignment.steps, stepOf)},
          {"criteria", pointsByName(graded.policy.byHand)},
          {"command", graded.policy.byHand.empty() ? "" : printableName(graded.command)},
          {"students",
           pageList(graded.students, [&](const Student& each) { return rowOf(each, graded); })},
          {"explanations", explanations},
          {"copies", pageList(findCopies(graded),
                              [&](const CopySet& set) { return copySetData(set, graded); })},
          {"earlierCount", graded.earlier.size()},
          {"warnings", shownTexts(graded.warnings)},
          {"changedByUpgrade", shownTexts(graded.changedByUpgrade)},
          {"strays", shownTexts(graded.strays)},
          {"gradebook", shownTexts(graded.gradebookRemarks())}};
}

// The evidence is text as the terminal shows it. The page sets the sentences around it itself.
Json stepData(const StepResult& step) {
  Json failures = Json::array();
  if (std::optional<BuildError> error = step.buildError) {
    const Mistake mistake = std::exchange(error->mistake, {});
    failures.push_back(
        {{"text", buildErrorText(*error, {})}, {"rule", ""}, {"mistake", mistake.name}});
  }
  for (const Failure& failure : step.failures) {
    StepResult evidence;
    evidence.failures = {failure};
    evidence.failures[0].rule.clear();
    failures.push_back({{"text", stepDetail(evidence, {})},
                        {"rule", printable(failure.rule)},
                        {"mistake", failure.mistake}});
  }
  return {{"builds", !step.buildError},
          {"passed", step.casesPassed},
          {"total", step.casesTotal},
          {"working", printable(step.working)},
          {"summary", printableLines(step.summary)},
          {"failures", failures},
          {"mistakes", mistakesIn(step.mistakes, step.buildError)}};
}

// The page parses this only when the student is opened. All but the grade and the comment is on
// their own work.
Json detailData(const Student& student) {
  const Record& record = student.record;
  const auto lineData = [](const SumLine& line) {
    return Json{{"kind", nameOf(line.kind)},
                {"label", printableName(line.label)},
                {"change", changeText(line)},
                {"total", totalText(line)}};
  };
  const auto remarkData = [](const ReviewRemark& remark) {
    return Json{{"file", printable(remark.place.file)},
                {"line", remark.place.line},
                {"text", printable(remark.advice)}};
  };
  const auto partData = [](const SetAside& part) {
    return Json{{"file", printable(part.file)}, {"first", part.firstLine}, {"last", part.lastLine}};
  };
  return {
      {"sum", pageList(student.grade.sum, lineData)},
      {"fixes", printable(student.grade.fixes)},
      {"entered", printable(student.enteredGrade)},
      {"comment", shownTexts(student.adjustment.comment)},
      {"error",
       record.buildError && !record.setAside.empty() ? buildErrorText(*record.buildError, {}) : ""},
      {"setAside", pageList(record.setAside, partData)},
      {"steps", pageList(record.steps, stepData)},
      {"warnings", shownTexts(record.notes)},
      {"review", pageList(student.review, remarkData)},
      {"code", codeData(student.code)}};
}

}  // namespace

std::string reportHtml(const GradedClass& graded) {
  std::string data = dataElement("class-data", overviewData(graded));
  for (size_t i = 0; i < graded.students.size(); i++) {
    data += dataElement(fmt::format("student-{}", i), detailData(graded.students[i]));
  }
  return oneFilePage(fenkitRoot() / "grader/web/report/report.html", data);
}

}  // namespace fenkit
