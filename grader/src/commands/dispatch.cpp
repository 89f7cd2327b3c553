#include "commands/dispatch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "commands/commands.hpp"
#include "sandbox/launch.hpp"

namespace fenkit {
namespace {

const Command kStudentCommands[] = {
    {"For students", "check", "See how your work does, and what to fix next", checkCommand},
    {"", "watch", "Check again each time you save", watchCommand},
    {"", "hint", "Get the next hint", hintCommand},
    {"", "where", "Find the line to look at", whereCommand},
    {"", "debug", "Follow the failing case in gdb", debugCommand},
    {"", "review", "Get remarks on your C++, for no points", reviewCommand},
    {"", "run", "Run the client on your code", runClientCommand},
    {"", "reset", "Start a file again, keeping a copy", resetCommand},
    {"", "pack", "Make the zip to hand in", packCommand},
};

// Of those whose name starts with `prefix`.
std::string listOfCommands(const std::vector<Command>& commands, const std::string& prefix) {
  std::string list;
  for (const Command& command : commands) {
    if (std::string_view(command.name).starts_with(prefix)) {
      list += *command.heading != '\0' ? fmt::format("\n{}:\n", command.heading) : "";
      list += fmt::format("  {:<23} {}\n", command.name, command.summary);
    }
  }
  return list;
}

int runWithoutCommand(const Strings& words, const std::vector<Command>& commands) {
  const std::string first = words.empty() ? "" : words[0];
  if (first == "--version") {
    print("fenkit " FENKIT_VERSION "\n");
    return 0;
  }
  const bool wantsHelp = hasItem(words, "--help") || hasItem(words, "-h");
  std::string help = listOfCommands(commands, first + " ");
  if (!help.empty()) {
    help.insert(0, "Usage: fenkit " + first + " WHAT [OPTIONS]\n\n");
  } else if (words.empty() || first == "--help" || first == "-h") {
    help =
        "Checks, grades and teaches a C++ assignment.\nUsage: fenkit COMMAND [OPTIONS]\n"
        "       fenkit [COMMAND] --help\n       fenkit --version\n" +
        listOfCommands(commands, "");
  } else {
    throw UsageError(
        fmt::format("There is no command \"{}\". See {} --help.", first, commandName()));
  }
  std::fputs(help.c_str(), wantsHelp ? stdout : stderr);
  return wantsHelp ? 0 : 2;
}

// An install keeps what holds solutions for its owner. Without that, a grade would lack hidden
// cases.
void requireAccessToSolutions(const fs::path& solutions) {
  if (access(solutions.c_str(), R_OK | X_OK) != 0 && errno == EACCES) {
    throw UsageError(fmt::format(
        "This command needs the solutions, which only whoever installed fenkit can read. To get "
        "access, ask them to run:\n  setfacl -m u:{}:rx {} {}",
        getuid(), solutions.string(), (programFolder().parent_path() / "libexec/fenkit").string()));
  }
}

[[noreturn]] void handOverTo(const std::string& program, const Strings& words) {
  const std::optional<fs::path> path = findKitProgram("fenkit-" + program);
  if (!path) {
    throw UsageError(
        fmt::format("`{}` needs the {}, which this copy of the kit lacks.", words[0], program));
  }
  Strings command = {*path};
  append(command, words);
  handOver(command);
}

}  // namespace

int runCommand(const Strings& words, const std::vector<Command>& more) {
  std::vector<Command> commands(std::begin(kStudentCommands), std::end(kStudentCommands));
  for (Command& command : commands) {
    command.needsSolutions = false;
  }
  append(commands, more);
  return runAsMain([&] {
    for (const Command& command : commands) {
      const Strings name = split(command.name, ' ');
      if (words.size() < name.size() || !std::equal(name.begin(), name.end(), words.begin())) {
        continue;
      }
      if (command.needsSolutions && !hasItem(words, "--help")) {
        requireAccessToSolutions(kitHome() / "solutions");
      }
      if (command.program != nullptr) {
        handOverTo(command.program, words);
      }
      CommandLine line(commandName() + " " + command.name, command.summary,
                       {words.begin() + std::ssize(name), words.end()});
      return command.run(line);
    }
    return runWithoutCommand(words, commands);
  });
}

}  // namespace fenkit
