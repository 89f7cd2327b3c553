// Stands in for where.cpp in a program that is linked without it: a handout's `fenkit`. The search
// for mends is a fifth of the source, so the launcher builds it when a student first asks for it.
#include "commands/commands.hpp"
#include "sandbox/terminal.hpp"

namespace fenkit {

[[gnu::weak]] int whereCommand(const Arguments& arguments) {
  Strings command = {"bash", fenkitRoot() / "grader/fenkit", "where", "--dir", arguments.folder};
  const GradeOptions& grading = arguments.grading;
  for (const auto& [isSet, flag] : {std::pair(arguments.json, "--json"),
                                    {grading.strict, "--strict"},
                                    {grading.plain, "--plain"},
                                    {grading.noSandbox, "--no-sandbox"}}) {
    if (isSet) {
      command.emplace_back(flag);
    }
  }
  return runOnTerminal(command, ".", {});
}

}  // namespace fenkit
