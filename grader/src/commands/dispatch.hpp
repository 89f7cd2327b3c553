// From the first words of the command line to a command.
#pragma once

#include "support/text.hpp"

namespace fenkit {

class CommandLine;

struct Command {
  const char* heading;  // In the help, above the first of each group.
  const char* name;
  const char* summary;
  int (*run)(CommandLine&) = nullptr;
  const char* program = nullptr;  // Instead of `run`: fenkit-PROGRAM gets the whole command line.
  bool needsSolutions = true;
};

// The whole of a main(): runs one of the students' commands, or one of `more`.
int runCommand(const Strings& words, const std::vector<Command>& more);

}  // namespace fenkit
