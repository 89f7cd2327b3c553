// The class's results for people: each student's feedback, and the summary on the terminal.
#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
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

}  // namespace

std::string feedbackText(const GradedStudent& student, const Assignment& assignment) {
  Record record = student.record;
  record.instructorNotes.clear();
  const std::string heading = fmt::format("{}: feedback for {}\n\n", printable(assignment.title),
                                          printableName(student.handin->student));
  if (record.status == Status::GraderFault) {
    return heading + "The grader failed, so you have no grade yet. This is not your fault.\n";
  }
  std::string advice;
  const auto failed = std::find_if(record.steps.begin(), record.steps.end(), [](const auto& step) {
    return step.status == StepStatus::Failed && !step.extraCredit;
  });
  if (failed != record.steps.end()) {
    advice = fmt::format(
        "\nStart with {0}. To see this on your own machine, and for hints:\n"
        "  grader/fenkit check {0}\n  grader/fenkit hint {0}\n",
        printable(failed->name));
  } else if (record.status != Status::Graded) {
    advice = "\nTalk to your instructor. `grader/fenkit pack` makes a zip that can be graded.\n";
  }
  return heading + gradeReport(record, {}) + advice;
}

std::string classSummary(const ClassResult& result, const Strings& removedFiles) {
  std::map<Status, size_t> counts;
  std::vector<int> scores;
  Strings notGraded;
  Strings doubtful;
  size_t repaired = 0;
  for (const GradedStudent& student : result.students) {
    const Record& record = student.record;
    counts[record.status]++;
    repaired += record.repairs.empty() ? 0U : 1U;
    const std::string who = labelOf(student.handin->student, student.handin->id);
    if (!hasBeenGraded(record.status)) {
      notGraded.push_back(fmt::format("{}: {}. {}", who, nameOf(record.status), record.message));
      continue;
    }
    scores.push_back(record.score);
    if (!student.doubts.empty() && record.score < record.maxScore) {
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
  text += section("Not graded:", notGraded) + section("Graded, but worth a check:", doubtful) +
          section("Files that belong to no one:", result.roster.strays);
  if (result.gradebook) {
    text += result.gradebook->remarks.empty()
                ? "\n" + printable(result.gradebook->summary) + "\n"
                : section(result.gradebook->summary, result.gradebook->remarks);
  }
  return text;
}

}  // namespace fenkit
