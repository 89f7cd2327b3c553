#include "instructor/class/instructor_files.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"
#include "instructor/students/adjustments.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

const char* const kPolicyFile = "policy.toml";
const char* const kAdjustmentsFile = "adjustments.csv";

// A broken link counts too: it must be reported, not replaced.
bool isThere(const fs::path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

// A spreadsheet offers to save the file in its own format.
void requireNoNewerCopy(const fs::path& file, const std::set<fs::path>& named) {
  for (const char* extension : {".xlsx", ".xls", ".ods", ".numbers"}) {
    const fs::path other = fs::path(file).replace_extension(extension);
    std::error_code missing;
    if (fs::last_write_time(other, missing) > fs::last_write_time(file) && !missing &&
        !named.contains(fs::weakly_canonical(other))) {
      throw UsageError(
          fmt::format("{} is newer than {}, so it may have changes that would not count. Save it "
                      "as CSV, or move it away.",
                      other.string(), kAdjustmentsFile));
    }
  }
}

}  // namespace

Policy policyOf(const ClassJob& job, const Assignment& assignment) {
  const fs::path file = job.policy.empty() ? fs::path(job.out) / kPolicyFile : fs::path(job.policy);
  Policy policy = job.policy.empty() && !isThere(file)
                      ? Policy(assignment.maxScore())
                      : readPolicy(readInstructorFile(file), file, assignment.maxScore());
  policy.extraCredit |= job.addsExtraCredit;
  if (policy.beforeUpgrade) {
    policy.beforeUpgrade->extraCredit |= job.addsExtraCredit;
  }
  return policy;
}

std::unique_ptr<const Gradebook> gradebookOf(const ClassJob& job) {
  return job.gradebook.empty()
             ? nullptr
             : std::make_unique<const Gradebook>(readGradebook(
                   readInstructorFile(job.gradebook), job.gradebook, job.column, job.maximum));
}

void readAdjustmentsOf(const ClassJob& job, GradedClass& graded, History& history) {
  std::vector<AdjustmentsFile> files;
  std::set<fs::path> named;
  for (const std::string& file : job.adjustments) {
    if (named.insert(fs::weakly_canonical(fs::absolute(file))).second) {
      files.push_back({file, readInstructorFile(file)});
    }
  }
  const fs::path usual = fs::path(job.out) / kAdjustmentsFile;
  if (isThere(usual) && !named.contains(fs::weakly_canonical(usual))) {
    files.insert(files.begin(), {usual, readInstructorFile(usual), named.empty()});
    requireNoNewerCopy(usual, named);
  }
  append(graded.warnings,
         applyAdjustments(files, graded.policy, graded.assignment, graded.students));
  for (const std::string& earlier : history.adjustmentFiles) {
    if (!named.contains(earlier) && fs::exists(earlier)) {
      graded.warnings.push_back(
          fmt::format("The last run read {} too. It counts only with --adjustments.", earlier));
    }
  }
  history.adjustmentFiles.assign(named.begin(), named.end());
}

Strings makeInstructorFiles(const ClassJob& job, const GradedClass& graded, OutputFolder& out) {
  Strings made;
  if (job.policy.empty() && !isThere(out.path() / kPolicyFile)) {
    out.writeUnjournalled(made.emplace_back(kPolicyFile), policyText(graded.policy));
  }
  if (!isThere(out.path() / kAdjustmentsFile)) {
    out.writeUnjournalled(made.emplace_back(kAdjustmentsFile),
                          blankAdjustments(graded.students, graded.policy));
  }
  return made;
}

}  // namespace fenkit
