#include "instructor/export/gradescope_results.hpp"

#include <fmt/format.h>

#include "report/text_report.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

std::string overviewOf(const Record& record) {
  if (record.status == Status::GraderFault) {
    return "The grader failed, so this is not your grade. Please tell your instructor.\n" +
           printableLines(record.message);
  }
  Strings lines = {fmt::format("Score: {}/{}. Extra credit: {}.", record.score, record.maxScore,
                               record.extraCredit)};
  append(lines, record.message.empty() ? Strings{} : Strings{record.message});
  append(lines, record.repairs);
  append(lines, record.notes);
  return printableLines(join(lines, "\n"));
}

}  // namespace

int daysLateOnGradescope(std::string_view metadata, const Policy& policy) {
  if (policy.latePercentPerDay == 0) {
    return 0;
  }
  const Value all = parseJson(metadata).value_or(Value());
  const std::optional<Moment> created = readMoment(all["created_at"].text());
  const std::optional<Moment> usual = readMoment(all["assignment"]["due_date"].text());
  const std::optional<Moment> due = policy.due ? policy.due : usual;
  if (!created || !due) {
    throw GraderFault(
        "The policy has a rule for lateness, but submission_metadata.json does not say when the "
        "work was handed in or due.");
  }
  int64_t seconds = created->secondsAfter(*due);
  for (const Value& user : all["users"].items()) {
    const std::optional<Moment> own = readMoment(user["assignment"]["due_date"].text());
    if (own && usual && own->secondsAfter(*usual) > 0) {
      seconds = std::min(seconds, created->secondsAfter(*own));
    }
  }
  return policy.daysLate(seconds);
}

std::string gradescopeResults(const Record& record, const Policy& policy, int daysLate) {
  const FinalGrade grade = finalGradeOf(record, policy, {true, daysLate, "", {}});
  const Hundredths earned = Hundredths{100} * (record.score + record.extraCredit);
  const Hundredths points = grade.final.value_or(earned);
  TextStyle style;
  style.hiddenInputs = false;  // Students can submit again.
  Value tests = Value::list();
  for (const StepResult& step :
       record.status == Status::GraderFault ? std::vector<StepResult>{} : record.steps) {
    const std::string detail = stepDetail(step, style);
    tests.add(Value::table()
                  .set("name", step.name + (step.extraCredit ? " (extra credit)" : ""))
                  .set("score", step.score)
                  .set("max_score", step.extraCredit ? 0 : step.maxScore)
                  .set("status", step.status == StepStatus::Passed ? "passed" : "failed")
                  .set("output", detail.empty() ? stepLine(step, style) : detail)
                  .set("output_format", "text"));
  }
  // Gradescope takes no result without a score, so a fault has to show as 0 beside its message.
  return toJson(Value::table()
                    .set("score", pointsValue(points))
                    .set("output",
                         overviewOf(record) +
                             (points == earned ? "" : "\n\nYour grade:\n" + sumTable(grade.sum)))
                    .set("output_format", "text")
                    .set("test_output_format", "text")
                    .set("test_name_format", "text")
                    .set("stdout_visibility", "hidden")
                    .set("extra_data", Value::table()
                                           .set("status", nameOf(record.status))
                                           .set("instructor_notes", record.instructorNotes))
                    .set("tests", tests)) +
         "\n";
}

}  // namespace fenkit
