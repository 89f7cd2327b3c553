#pragma once

#include "commands/commands.hpp"

namespace fenkit {

int gradeCommand(CommandLine& line);
int gradeClassCommand(CommandLine& line);
int newCommand(CommandLine& line);
int verifyCommand(CommandLine& line);
int rewordCommand(CommandLine& line);
int exportHandoutCommand(CommandLine& line);
int exportGradescopeCommand(CommandLine& line);

}  // namespace fenkit
