#include <unistd.h>

#include "instructor/class/other_version_notes.hpp"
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
  bool full = false;
};

GradeArguments readGradeArguments(CommandLine& line) {
  GradeArguments arguments;
  line.add_option("PATH", arguments.path, "A folder or an archive")->required();
  addJsonFlag(line, arguments.json);
  line.add_option("--junit", arguments.junit, "Also write it as JUnit XML")->option_text("FILE");
  line.add_option("--gradescope", arguments.gradescope, "Also write it for Gradescope")
      ->option_text("FILE");
  line.add_flag("--mend", arguments.mend, "Also seek a few small edits that raise the score");
  line.add_option("--policy", arguments.policy, "A policy.toml, for Gradescope's result")
      ->option_text("FILE");
  line.add_option("--metadata", arguments.metadata,
                  "Gradescope's submission_metadata.json, for lateness")
      ->option_text("FILE");
  addGradingFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  line.read();
  return arguments;
}

// A fault in the search loses no grade.
Record withMendSought(Grader& grader, const Submission& submission, Record record) {
  try {
    addMend(record, seekMend(grader, submission, record));
  } catch (const std::exception& fault) {
    record.instructorNotes.push_back(std::string("The search for a mend failed: ") + fault.what());
  }
  return record;
}

Record recordFor(const GradeArguments& arguments, const Policy& policy) {
  Assignment assignment;
  try {
    assignment = loadAssignment(kitHome());
    GradeOptions options = arguments.grading;
    options.secrets = {arguments.gradescope, arguments.junit};
    Grader grader(assignment, options);
    const std::vector<UploadPart> parts = {{"", arguments.path}};
    const Submission submission = grader.read(parts);
    Record record = grader.grade(submission);
    const OtherVersionNotes versions =
        otherVersionNotes(parts, assignment, submission, record,
                          [&](const Submission& other) { return grader.grade(other); });
    append(record.repairs, versions.better);
    append(record.repairs, versions.others);
    const bool seeksMend = arguments.mend || (policy.slipCost && policy.wantsMendFor(record));
    return seeksMend ? withMendSought(grader, submission, record) : record;
  } catch (const std::exception& fault) {
    return emptyRecord(assignment, statusFor(fault), fault.what());
  }
}

}  // namespace

int gradeCommand(CommandLine& line) {
  const GradeArguments arguments = readGradeArguments(line);
  std::error_code error;
  if (!fs::exists(arguments.path, error) && !error) {
    throw UsageError("There is no folder or archive " + arguments.path + ".");
  }
  if (arguments.gradescope.empty() && !(arguments.policy + arguments.metadata).empty()) {
    throw UsageError(
        "--policy and --metadata go with --gradescope FILE. For a class, use grade-class.");
  }
  const Policy policy = arguments.policy.empty()
                            ? Policy()
                            : readPolicy(readInstructorFile(arguments.policy), arguments.policy);
  const int daysLate = daysLateOnGradescope(tryReadFile(arguments.metadata).value_or(""), policy);
  const Record record = recordFor(arguments, policy);
  if (arguments.json) {
    print(toJson(toValue(record)) + "\n");
  } else if (record.status != Status::GraderFault) {
    TextStyle style;
    style.color = wantsColor(STDOUT_FILENO);
    style.wholeErrors = arguments.full;
    print(gradeReport(record, style));
    if (arguments.mend && hasBeenGraded(record.status) && record.score < record.maxScore) {
      print("\n" + mendReport(record, style));
    }
  }
  if (!arguments.junit.empty()) {
    const fs::path name = fs::weakly_canonical(fs::absolute(arguments.path)).filename();
    writeFileAtomically(arguments.junit, junitXml(record, name));
  }
  if (!arguments.gradescope.empty()) {
    writeFileAtomically(arguments.gradescope, gradescopeResults(record, policy, daysLate));
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return 0;
}

}  // namespace fenkit
