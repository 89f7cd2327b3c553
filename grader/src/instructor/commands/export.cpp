#include <fmt/format.h>

#include "instructor/commands/commands.hpp"
#include "instructor/export/packages.hpp"
#include "instructor/policy/policy.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "instructor/verify/verify.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

struct ExportArguments {
  std::string path;
  bool force = false;
  bool noVerify = false;
};

void addExportFlags(CommandLine& line, ExportArguments& arguments) {
  line.add_flag("--force", arguments.force, "Overwrite an earlier export");
  line.add_flag("--no-verify", arguments.noVerify, "Even if the kit fails verify --quick");
}

// Prints what fails.
bool mayBeExported(const Assignment& assignment, const ExportArguments& arguments) {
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

int exportHandoutCommand(CommandLine& line) {
  ExportArguments arguments;
  line.add_option("DIR", arguments.path, "A new folder")->required();
  addExportFlags(line, arguments);
  line.read();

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

int exportGradescopeCommand(CommandLine& line) {
  ExportArguments arguments;
  std::string policyFile;
  line.add_option("FILE", arguments.path, "A new zip")->required();
  line.add_option("--policy", policyFile, "A policy.toml, for lateness and mends")
      ->option_text("FILE");
  addExportFlags(line, arguments);
  line.read();

  if (!lowerCase(arguments.path).ends_with(".zip")) {
    throw UsageError("Gradescope takes a zip, so the name must end in .zip.");
  }
  if (fs::exists(fs::symlink_status(arguments.path)) && !arguments.force) {
    throw UsageError(arguments.path + " exists. Add --force to overwrite it.");
  }
  const Assignment assignment = loadAssignment(kitHome());
  Files files = gradescopeFiles(assignment);
  // Written anew, with this machine's zone if it names none: Gradescope's is another.
  const std::string policy = policyFile.empty() ? "" : readInstructorFile(policyFile);
  files["kit/policy.toml"] = policyText(readPolicy(policy, policyFile, assignment.maxScore()));
  if (!mayBeExported(assignment, arguments)) {
    return 1;
  }
  writeFileAtomically(arguments.path, makeZip(files));
  print(fmt::format("Wrote {}. Upload it as the autograder. It holds the solutions.\n",
                    printable(arguments.path)));
  return 0;
}

}  // namespace fenkit
