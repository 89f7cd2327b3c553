// Each command declares its flags, reads them, and returns the exit code, or throws (see
// support/errors.hpp).
#pragma once

#include "commands/program.hpp"
#include "grade/grader.hpp"
#include "support/command_line.hpp"
#include "support/places.hpp"

namespace fenkit {

int checkCommand(CommandLine& line);
int watchCommand(CommandLine& line);
int hintCommand(CommandLine& line);
int whereCommand(CommandLine& line);
int debugCommand(CommandLine& line);
int reviewCommand(CommandLine& line);
int runClientCommand(CommandLine& line);
int resetCommand(CommandLine& line);
int packCommand(CommandLine& line);

// Flags that several commands have.
void addJsonFlag(CommandLine& line, bool& json);
void addFullFlag(CommandLine& line, bool& full);
void addBuildFlags(CommandLine& line, GradeOptions& options);
// Those, and --seed.
void addGradingFlags(CommandLine& line, GradeOptions& options);

}  // namespace fenkit
