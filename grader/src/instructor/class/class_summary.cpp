// For the instructor's terminal: the outcome, and what needs a look.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "instructor/lms/feedback_zip.hpp"
#include "report/text_report.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostListed = 40;

std::string section(const std::string& heading, Strings lines) {
  if (lines.size() > kMostListed) {
    const size_t more = lines.size() - kMostListed;
    lines.resize(kMostListed);
    lines.push_back(fmt::format("and {} more: see report.html or results.json", more));
  }
  return bulletList(heading, lines);
}

std::string nameAndId(const GradedStudent& student) {
  return labelOf(student.name, student.handin->id);
}

// "Ann Lee (4417): 85 -> 76.5. 1 day late, at 10% a day."
Strings changedGrades(const ClassResult& result) {
  using Kind = SumLine::Kind;
  Strings lines;
  for (const GradedStudent& student : result.students) {
    Strings reasons;
    for (const SumLine& line : student.grade.sum) {
      const bool isUsual = line.kind == Kind::Final || line.kind == Kind::Gradebook ||
                           line.kind == Kind::ExtraCredit ||
                           (line.kind == Kind::Score && !student.workOf);
      append(reasons, isUsual ? Strings{} : Strings{line.label});
    }
    if (!reasons.empty()) {
      const bool hasScore = hasBeenGraded(student.record.status) && !student.handin->gradebookRow;
      lines.push_back(fmt::format("{}: {}{}. {}.", nameAndId(student),
                                  hasScore ? fmt::format("{} -> ", student.record.score) : "",
                                  pointsText(student.grade.final.value_or(0)),
                                  join(reasons, ". ")));
    }
  }
  return lines;
}

Strings mendsFound(const ClassResult& result) {
  Strings lines;
  for (const GradedStudent& student : result.students) {
    if (const std::optional<Mend>& mend = student.record.mend; mend && !student.workOf) {
      Strings places;
      for (const Edit& edit : mend->edits) {
        places.push_back(fmt::format("{}:{}", edit.file, edit.line));
      }
      lines.push_back(fmt::format("{}: {}, and {} from {} ({}).", nameAndId(student),
                                  student.record.score, countOf(places.size(), "line"), mend->score,
                                  join(places, ", ")));
    }
  }
  return lines;
}

}  // namespace

Strings feedbackZipWarnings(const ClassResult& result) {
  Strings leftOut;
  for (const GradedStudent& student : result.students) {
    append(leftOut, isInFeedbackZip(student, result) ? Strings{} : Strings{student.name});
  }
  if (!takesFeedbackZip(result.roster) || leftOut.empty()) {
    return {};
  }
  return {fmt::format(
      "feedback.zip has nothing for {}: {} attaches feedback only to an upload that can carry it, "
      "and none is sent where the grader failed. Their files are in feedback/.",
      firstFew(leftOut), result.roster.layout)};
}

std::string classSummary(const ClassResult& result, const Strings& madeFiles,
                         const Strings& removedFiles) {
  std::map<Status, size_t> counts;
  std::vector<int> scores;
  Strings notGraded;
  Strings doubtful;
  size_t repaired = 0;
  for (const GradedStudent& student : result.students) {
    const Record& record = student.record;
    counts[record.status]++;
    repaired += record.repairs.empty() ? 0U : 1U;
    const std::string who = nameAndId(student);
    if (!hasBeenGraded(record.status)) {
      if (!student.grade.final || record.status == Status::GraderFault) {
        notGraded.push_back(fmt::format("{}: {}. {}", who, nameOf(record.status), record.message));
      }
      continue;
    }
    scores.push_back(record.score);
    if (student.isWorthACheck()) {
      doubtful.push_back(fmt::format("{}: {}/{}. {}", who, record.score, record.maxScore,
                                     join(student.doubts, " ")));
    }
  }
  Strings tallies;
  for (const auto& [status, count] : counts) {
    tallies.push_back(fmt::format("{} {}", count, nameOf(status)));
  }
  std::string text = fmt::format("Layout: {}\n{}: {}.\n", result.roster.layout,
                                 countOf(result.students.size(), "student"), join(tallies, ", "));
  if (!scores.empty()) {
    std::sort(scores.begin(), scores.end());
    text += fmt::format("Scores run from {} to {} of {}. The median is {:g}.\n", scores.front(),
                        scores.back(), result.assignment.maxScore(),
                        (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2.0);
  }
  if (repaired > 0) {
    text += fmt::format("Repairs were made to {}: the report lists them.\n",
                        countOf(repaired, "submission"));
  }
  if (result.roster.layout == kFolderLayout && notGraded.size() > scores.size()) {
    text += "Each folder or archive was taken as one student. Does one hold a whole class?\n";
  }
  if (!removedFiles.empty()) {
    text += wrapped(printable("Removed from an earlier run: " + firstFew(removedFiles) + "."));
  }
  if (!madeFiles.empty()) {
    text += wrapped(
        fmt::format("Made {}, for lateness, pairs and changes by hand. Edit, and run this again.",
                    joinWithAnd(madeFiles)));
  }
  text += section("Take note:", result.warnings) + section("Not graded:", notGraded) +
          section("Graded, but worth a check:", doubtful) +
          section("Mended by a few small edits, which count only with a slip_cost:",
                  mendsFound(result)) +
          section("By the policy and the adjustments:", changedGrades(result)) +
          section("The same but for names, comments and layout. A reason to look, not a finding:",
                  copyTexts(result)) +
          section("Files that belong to no one:", result.roster.strays);
  if (result.gradebook) {
    const std::string summary = printable(result.gradebook->summary);
    text += result.gradebook->remarks.empty() ? "\n" + summary + "\n"
                                              : section(summary, result.gradebook->remarks);
  }
  return text;
}

}  // namespace fenkit
