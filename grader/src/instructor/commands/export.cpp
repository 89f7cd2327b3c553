#include <fmt/format.h>

#include "commands/commands.hpp"
#include "instructor/export/packages.hpp"
#include "instructor/policy/policy.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "instructor/verify/verify.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Prints what fails.
bool mayBeExported(const Assignment& assignment, const Arguments& arguments) {
  if (arguments.noVerify) {
    return true;
  }
  GradeOptions options;
  options.noSandbox = true;  // Only the kit's own code runs, and an export needs no sandbox.
  const char* const way = "Nothing was exported. Mend the kit, or add --no-verify.";
  bool passes = true;
  try {
    verifyQuickly(assignment, options, [&](const std::string& claim, const Strings& problems) {
      passes = passes && problems.empty();
      print(problems.empty() ? "" : claimReport(claim, problems));
    });
  } catch (const GraderFault& fault) {
    throw GraderFault(fmt::format("{}\n{}", fault.what(), way));
  }
  print(passes ? "" : fmt::format("\n{}\n", way));
  return passes;
}

}  // namespace

int exportHandoutCommand(const Arguments& arguments) {
  requireRoomForHandout(arguments.path, arguments.force);
  const Assignment assignment = loadAssignment(kitHome());
  if (!mayBeExported(assignment, arguments)) {
    return 1;
  }
  const Files files = handoutFiles(assignment);
  publishFolder(arguments.path, files, arguments.force);
  print(fmt::format("Wrote the handout to {} ({}).\n", printable(arguments.path),
                    countOf(files.size(), "file")));
  return 0;
}

int exportGradescopeCommand(const Arguments& arguments) {
  if (!lowerCase(arguments.path).ends_with(".zip")) {
    throw UsageError("Gradescope takes a zip, so the name must end in .zip.");
  }
  if (fs::exists(fs::symlink_status(arguments.path)) && !arguments.force) {
    throw UsageError(arguments.path + " exists. Add --force to overwrite it.");
  }
  const Assignment assignment = loadAssignment(kitHome());
  Files files = gradescopeFiles(assignment);
  const std::string& policy = files["kit/policy.toml"] =
      arguments.policy.empty() ? blankPolicy() : readInstructorFile(arguments.policy);
  readPolicy(policy, arguments.policy);  // A mistake in it would otherwise show only to students.
  if (!mayBeExported(assignment, arguments)) {
    return 1;
  }
  writeFileAtomically(arguments.path, makeZip(files));
  print(fmt::format("Wrote {}. Upload it as the autograder. It holds the solutions.\n",
                    printable(arguments.path)));
  return 0;
}

}  // namespace fenkit
