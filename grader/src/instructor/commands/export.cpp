#include <fmt/format.h>

#include "commands/commands.hpp"
#include "instructor/export/packages.hpp"
#include "instructor/policy/policy.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {

int exportHandoutCommand(const Arguments& arguments) {
  const Files files = handoutFiles(loadAssignment(kitHome()));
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
  Files files = gradescopeFiles(loadAssignment(kitHome()));
  const std::string& policy = files["kit/policy.toml"] =
      arguments.policy.empty() ? blankPolicy() : readInstructorFile(arguments.policy);
  readPolicy(policy, arguments.policy);  // A mistake in it would otherwise show only to students.
  writeFileAtomically(arguments.path, makeZip(files));
  print(fmt::format("Wrote {}. Upload it as the autograder. It holds the solutions.\n",
                    printable(arguments.path)));
  return 0;
}

}  // namespace fenkit
