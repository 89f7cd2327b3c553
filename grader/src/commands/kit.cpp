#include <cstdio>

#include "commands/commands.hpp"
#include "sandbox/launch.hpp"
#include "support/errors.hpp"

namespace fenkit {

std::string commandName() {
  return environment("FENKIT_COMMAND").value_or("fenkit");
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void demoCommand(const Strings& words) {
  for (const fs::path& folder :
       {programFolder(), programFolder().parent_path() / "libexec/fenkit"}) {
    if (fs::exists(folder / "fenkit-demo")) {
      Strings command = {folder / "fenkit-demo"};
      append(command, words);
      handOver(command);
    }
  }
  throw UsageError("`" + words[0] + "` needs the demo, which this copy of the kit lacks.");
}

}  // namespace fenkit
