#include "instructor/export/gradescope_results.hpp"

#include <fmt/format.h>

#include "report/text_report.hpp"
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

std::string gradescopeResults(const Record& record) {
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
                    .set("score", record.score + record.extraCredit)
                    .set("output", overviewOf(record))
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
