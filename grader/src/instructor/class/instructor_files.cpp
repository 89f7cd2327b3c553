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
void requireNoNewerCopy(const fs::path& file, const std::map<fs::path, std::string>& named) {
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

ClassJob withLastPolicy(ClassJob job, const std::optional<History>& history) {
  if (job.policy.empty() && history && !history->policyFile.empty()) {
    job.policy = fs::proximate(fs::weakly_canonical(fs::absolute(job.out)) / history->policyFile);
    if (!fs::exists(job.policy)) {
      throw UsageError("The last run's policy, " + job.policy +
                       ", is gone. Name one with --policy.");
    }
  }
  return job;
}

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
  const fs::path out = fs::weakly_canonical(fs::absolute(job.out));
  history.policyFile = job.policy.empty()
                           ? ""
                           : fs::weakly_canonical(fs::absolute(job.policy)).lexically_relative(out);
  history.policyFile = history.policyFile == kPolicyFile ? "" : history.policyFile;
  std::map<fs::path, std::string> named;  // Each with its name for the instructor.
  for (const std::string& file : job.adjustments) {
    named.emplace(fs::weakly_canonical(fs::absolute(file)), file);
  }
  // A marker's command names only their own file, and must not drop the other markers' work.
  for (const std::string& earlier : std::exchange(history.adjustmentFiles, {})) {
    const fs::path file = fs::weakly_canonical(out / earlier);
    const std::string name = fs::proximate(file);
    if (!fs::exists(file)) {
      graded.warnings.push_back(name + " is gone, so its marks and changes no longer count.");
    } else if (named.emplace(file, name).second) {
      graded.warnings.push_back(name + " counts, as in the last run. To stop that, move it away.");
    }
  }
  std::vector<AdjustmentsFile> files;
  const fs::path usual = fs::path(job.out) / kAdjustmentsFile;
  if (isThere(usual)) {
    named.erase(fs::weakly_canonical(out / kAdjustmentsFile));
    files.push_back({usual, readInstructorFile(usual), named.empty()});
    requireNoNewerCopy(usual, named);
  }
  for (const auto& [file, name] : named) {
    files.push_back({name, readInstructorFile(name)});
    history.adjustmentFiles.push_back(file.lexically_relative(out));
  }
  append(graded.warnings,
         applyAdjustments(files, graded.policy, graded.assignment, graded.students));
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
