#include "instructor/export/gradescope_results.hpp"

#include <fmt/format.h>

#include "instructor/policy/lateness.hpp"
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
  if (record.buildError && !record.setAside.empty()) {
    lines.push_back(buildErrorText(*record.buildError, {}));
  }
  append(lines, record.repairs);
  append(lines, record.notes);
  return printableLines(join(lines, "\n"));
}

std::optional<Moment> momentIn(const Json& json, const char* path) {
  const Json::json_pointer pointer(path);
  return json.contains(pointer) && json[pointer].is_string()
             ? readMoment(json[pointer].get<std::string>())
             : std::nullopt;
}

}  // namespace

int daysLateOnGradescope(std::string_view metadata, const Policy& policy) {
  if (policy.latePercentPerDay == 0) {
    return 0;
  }
  const Json all = readJson(metadata).value_or(Json());
  const std::optional<Moment> created = momentIn(all, "/created_at");
  const std::optional<Moment> usual = momentIn(all, "/assignment/due_date");
  const std::optional<Moment> due = policy.due ? policy.due : usual;
  if (!created || !due) {
    throw GraderFault(
        "The policy has a rule for lateness, but submission_metadata.json does not say when the "
        "work was handed in or due.");
  }
  int days = daysLateAt(*created, *due, policy);
  for (const Json& user : all.value("users", Json::array())) {
    const std::optional<Moment> own = momentIn(user, "/assignment/due_date");
    if (own && usual && *usual < *own) {
      days = std::min(days, daysLateAt(*created, *own, policy));
    }
  }
  return days;
}

std::string gradescopeResults(const Record& record, const FinalGrade& grade) {
  TextStyle style;
  style.hiddenInputs = false;  // Students can submit again.
  Json tests = Json::array();
  for (const StepResult& step :
       record.status == Status::GraderFault ? std::vector<StepResult>{} : record.steps) {
    const std::string detail = stepDetail(step, style);
    tests.push_back({{"name", step.name + (step.extraCredit ? " (extra credit)" : "")},
                     {"score", step.score},
                     {"max_score", step.extraCredit ? 0 : step.maxScore},
                     {"status", step.status == StepStatus::Passed ? "passed" : "failed"},
                     {"output", detail.empty() ? stepLine(step, style) : detail},
                     {"output_format", "text"}});
  }
  Json extra = {{"status", nameOf(record.status)}, {"instructor_notes", record.instructorNotes}};
  extra.update(gradeJson(grade));
  // Gradescope takes no result without a score, so a fault has to show as 0 beside its message.
  return jsonText({{"score", pointsJson(grade.sum.empty() ? 0 : grade.sum.back().total)},
                   {"output", overviewOf(record) + "\n" + gradeText(grade)},
                   {"output_format", "text"},
                   {"test_output_format", "text"},
                   {"test_name_format", "text"},
                   {"stdout_visibility", "hidden"},
                   {"extra_data", extra},
                   {"tests", tests}}) +
         "\n";
}

}  // namespace fenkit
