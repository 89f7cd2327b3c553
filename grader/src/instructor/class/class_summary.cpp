// For the instructor's terminal: the outcome, and what needs a look.
#include <fmt/format.h>

#include "instructor/class/graded_class.hpp"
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

// A line for each student of whom `say` has something to say.
Strings linesOn(const GradedClass& graded, const std::function<std::string(const Student&)>& say) {
  Strings lines;
  for (const Student* student : graded.listed()) {
    if (const std::string text = say(*student); !text.empty()) {
      lines.push_back(student->label() + ": " + text);
    }
  }
  return lines;
}

std::string whyNotGraded(const Student& student) {
  const Record& record = student.author().record;
  const bool isSettled = student.grade.final && record.status != Status::GraderFault;
  return hasBeenGraded(record.status) || isSettled
             ? ""
             : fmt::format("{}. {}", nameOf(record.status), record.message);
}

std::string whatItWaitsFor(const Student& student, const Policy& policy) {
  const bool lacksDays = policy.latePercentPerDay > 0 && !student.grade.daysLate;
  const std::string note = lacksDays ? student.author().lateness.note : "";
  return student.grade.waitsFor.empty()
             ? ""
             : trim(join(student.grade.waitsFor, ", and ") + ". " + note);
}

std::string whyWorthACheck(const Student& student) {
  const Record& record = student.listedRecord();
  return hasBeenGraded(record.status) && student.isWorthACheck()
             ? fmt::format("{}/{}. {}", record.score, record.maxScore, join(student.doubts, " "))
             : "";
}

std::string uncreditedMend(const Student& student) {
  const std::optional<Mend>& mend = student.record.mend;
  if (!mend || student.partner != nullptr || student.grade.has(SumLine::Kind::Mend)) {
    return "";
  }
  return fmt::format("{}, and {} with a change at {}:{}{}.", student.record.score, mend->score,
                     mend->edits[0].file, mend->edits[0].line,
                     mend->proven ? "" : ", which may only fit these cases");
}

// "85 -> 76.5. 1 day late, at 10% a day."
std::string whyGradeIsNotScore(const Student& student) {
  using Kind = SumLine::Kind;
  Strings reasons;
  for (const SumLine& line : student.grade.sum) {
    const bool isUsual = line.kind == Kind::Final || line.kind == Kind::Gradebook ||
                         line.kind == Kind::ExtraCredit || line.kind == Kind::Scaled ||
                         line.kind == Kind::ByHand ||
                         (line.kind == Kind::Score && student.partner == student.group);
    append(reasons, isUsual ? Strings{} : Strings{line.label});
  }
  if (reasons.empty() || !student.grade.final) {
    return "";
  }
  return fmt::format(
      "{}{}. {}.",
      hasBeenGraded(student.record.status) ? fmt::format("{} -> ", student.record.score) : "",
      pointsText(*student.grade.final), join(reasons, ". "));
}

std::string figuresOf(const GradedClass& graded) {
  std::map<Status, size_t> counts;
  std::vector<int> scores;
  size_t repaired = 0;
  const std::vector<const Student*> listed = graded.listed();
  for (const Student* student : listed) {
    const Record& record = student->listedRecord();
    counts[record.status]++;
    repaired += student->record.repairs.empty() ? 0U : 1U;
    if (hasBeenGraded(record.status)) {
      scores.push_back(record.score);
    }
  }
  Strings tallies;
  for (const auto& [status, count] : counts) {
    tallies.push_back(fmt::format("{} {}", count, nameOf(status)));
  }
  std::string text = fmt::format("Layout: {}\n{}: {}.\n", graded.lms.name,
                                 countOf(listed.size(), "student"), join(tallies, ", "));
  if (!scores.empty()) {
    std::sort(scores.begin(), scores.end());
    text += fmt::format("Scores run from {} to {} of {}. The median is {:g}.\n", scores.front(),
                        scores.back(), graded.assignment.maxScore(),
                        (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2.0);
  }
  if (repaired > 0) {
    text += fmt::format("Repairs were made to {}: the report lists them.\n",
                        countOf(repaired, "submission"));
  }
  if (&graded.lms == &kFolders && listed.size() > 2 * scores.size()) {
    text += "Each folder or archive was taken as one student. Does one hold a whole class?\n";
  }
  return text;
}

}  // namespace

std::string classSummary(const GradedClass& graded) {
  std::string text =
      figuresOf(graded) + section("Take note:", graded.warnings) +
      section("Not graded:", linesOn(graded, whyNotGraded)) +
      section("No grade yet. Each waits for what is named, from adjustments.csv or report.html:",
              linesOn(graded,
                      [&](const Student& each) { return whatItWaitsFor(each, graded.policy); })) +
      section("Graded, but worth a check:", linesOn(graded, whyWorthACheck)) +
      section("By the policy and the adjustments:", linesOn(graded, whyGradeIsNotScore)) +
      section("Small fixes that earn no credit:", linesOn(graded, uncreditedMend)) +
      section(
          "The policy is of format 1, and what it leaves out now takes the defaults. That changes:",
          graded.changedByUpgrade) +
      section("Possible copies. A reason to look, not a finding:", copyTexts(graded)) +
      section("Files that belong to no one:", graded.strays);
  if (graded.importFile) {
    const std::string summary = printable(graded.importFile->summary);
    text += graded.importFile->remarks.empty() ? "\n" + wrapped(summary)
                                               : section(summary, graded.importFile->remarks);
  }
  return text;
}

}  // namespace fenkit
