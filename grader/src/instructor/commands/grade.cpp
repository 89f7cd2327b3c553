#include <unistd.h>

#include "instructor/class/class_grader.hpp"
#include "instructor/class/other_versions.hpp"
#include "instructor/commands/commands.hpp"
#include "instructor/export/gradescope_results.hpp"
#include "instructor/export/junit.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "mend/mend.hpp"
#include "report/mend_report.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

struct GradeArguments {
  std::string path;
  std::string junit;
  std::string gradescope;
  std::string policy;
  std::string metadata;
  GradeOptions grading;
  bool json = false;
  bool mend = false;
  bool noMend = false;
  bool full = false;
};

GradeArguments readGradeArguments(CommandLine& line) {
  GradeArguments arguments;
  line.add_option("PATH", arguments.path, "A folder or an archive")->required();
  addJsonFlag(line, arguments.json);
  line.add_option("--junit", arguments.junit, "Also write it as JUnit XML")->option_text("FILE");
  line.add_option("--gradescope", arguments.gradescope, "Also write it for Gradescope")
      ->option_text("FILE");
  CLI::Option* mend =
      line.add_flag("--mend", arguments.mend, "Look for a small fix even if it earns nothing");
  line.add_flag("--no-mend", arguments.noMend, "Do not look for a small fix")->excludes(mend);
  line.add_option("--policy", arguments.policy, "A policy.toml; otherwise the defaults")
      ->option_text("FILE");
  line.add_option("--metadata", arguments.metadata,
                  "Gradescope's submission_metadata.json, for lateness")
      ->option_text("FILE");
  addGradingFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  line.read();
  return arguments;
}

Record recordFor(const GradeArguments& arguments, const Assignment& assignment,
                 const Policy& policy) {
  GradeOptions options = arguments.grading;
  options.secrets = {arguments.gradescope, arguments.junit};
  Grader grader(assignment, options);
  const std::vector<UploadPart> parts = {{"", arguments.path}};
  const Submission submission = grader.read(parts);
  Record record = grader.grade(submission);
  noteOtherVersions(readUpload(parts), assignment, submission, record,
                    [&](const Submission& other) { return grader.grade(other); });
  if (arguments.mend || (!arguments.noMend && couldGainByMend(record, policy) &&
                         !isUntouched(submission.files, assignment))) {
    MendGoal goal = mendGoalFor(record, policy);
    goal.scoreToBeat = arguments.mend ? MendGoal().scoreToBeat : goal.scoreToBeat;
    addMend(record, seekMend(grader, submission, record, goal));
  }
  return record;
}

std::pair<Record, FinalGrade> recordAndGradeFor(const GradeArguments& arguments) {
  const std::string rules = arguments.policy.empty() ? "" : readInstructorFile(arguments.policy);
  Assignment assignment;
  try {
    assignment = loadAssignment(kitHome());
    const Policy policy = readPolicy(rules, arguments.policy, assignment.maxScore());
    const int daysLate =
        arguments.metadata.empty() && arguments.gradescope.empty()
            ? 0
            : daysLateOnGradescope(tryReadFile(arguments.metadata).value_or(""), policy);
    const Record record = recordFor(arguments, assignment, policy);
    return {record, finalGradeOf(record, policy, daysLate)};
  } catch (const std::exception& fault) {
    return {emptyRecord(assignment, statusFor(fault), fault.what()), {}};
  }
}

}  // namespace

int gradeCommand(CommandLine& line) {
  const GradeArguments arguments = readGradeArguments(line);
  std::error_code error;
  if (!fs::exists(arguments.path, error) && !error) {
    throw UsageError("There is no folder or archive " + arguments.path + ".");
  }
  const auto [record, grade] = recordAndGradeFor(arguments);
  if (arguments.json) {
    Json json = record;
    json.update(gradeJson(grade));
    print(jsonText(json) + "\n");
  } else if (record.status != Status::GraderFault) {
    TextStyle style;
    style.color = wantsColor(STDOUT_FILENO);
    style.full = arguments.full;
    const bool tellsOfMend = record.mend || (arguments.mend && hasBeenGraded(record.status) &&
                                             record.score < record.maxScore);
    print(gradeReport(record, style) + (tellsOfMend ? "\n" + mendReport(record, style) : "") +
          gradeText(grade));
  }
  if (!arguments.junit.empty()) {
    const fs::path name = fs::weakly_canonical(fs::absolute(arguments.path)).filename();
    writeFileAtomically(arguments.junit, junitXml(record, name));
  }
  if (!arguments.gradescope.empty()) {
    writeFileAtomically(arguments.gradescope, gradescopeResults(record, grade));
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return 0;
}

}  // namespace fenkit
