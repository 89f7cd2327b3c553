// Finds the kit's parts from the running program, so that an installed copy can be moved.
#include <cstdio>

#include "commands/commands.hpp"
#include "sandbox/launch.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

fs::path programFolder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace

fs::path kitHome() {
  const std::optional<std::string> chosen = environment("FENKIT_HOME");
  const std::optional<std::string> built = tryReadFile(programFolder() / "fenkit-home");
  const fs::path home =
      chosen.value_or(built.value_or(programFolder().parent_path() / "share" / "fenkit"));
  if (!fs::is_directory(home)) {
    throw GraderFault("The kit's data should be in " + home.string() + ", which does not exist.");
  }
  return fs::canonical(home);
}

std::string commandName() {
  return environment("FENKIT_COMMAND").value_or("fenkit");
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void classroomCommand(const Strings& words) {
  for (const fs::path& folder :
       {programFolder(), programFolder().parent_path() / "libexec/fenkit"}) {
    if (fs::exists(folder / "fenkit-demo")) {
      Strings command = {folder / "fenkit-demo"};
      append(command, words);
      handOver(command);
    }
  }
  throw UsageError("`" + words[0] +
                   "` needs the classroom demo, which this copy of the kit lacks.");
}

}  // namespace fenkit
