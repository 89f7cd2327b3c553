// One function for each command. Each returns the exit code, or throws (see support/errors.hpp).
#pragma once

#include <string>

#include "assignment/assignment.hpp"
#include "grade/grader.hpp"
#include "support/places.hpp"

namespace fenkit {

// Everything that a command line can say.
struct Arguments {
  GradeOptions grading;
  std::string path;
  std::string step;
  std::string folder;
  Strings words;
  std::string out;
  std::string junit;
  std::string gradescope;
  std::string gradebook;
  std::string column;
  Strings earlier;
  std::string maxPoints;
  std::string policy;
  std::string adjustments;
  std::string metadata;
  std::string oldText;
  std::string newText;
  uint64_t jobs = 0;  // 0 for every core.
  bool json = false;
  bool mend = false;
  bool wholeErrors = false;
  bool addExtraCredit = false;
  bool keepGrades = false;
  bool noMend = false;
  bool quick = false;
  bool noVerify = false;
  bool force = false;
};

int checkCommand(const Arguments& arguments);
int watchCommand(const Arguments& arguments);
int hintCommand(const Arguments& arguments);
int whereCommand(const Arguments& arguments);
int debugCommand(const Arguments& arguments);
int runCommand(const Arguments& arguments);
int resetCommand(const Arguments& arguments);
int packCommand(const Arguments& arguments);

int gradeCommand(const Arguments& arguments);
int gradeClassCommand(const Arguments& arguments);
int verifyCommand(const Arguments& arguments);
int rewordCommand(const Arguments& arguments);
int exportHandoutCommand(const Arguments& arguments);
int exportGradescopeCommand(const Arguments& arguments);

// Hands the rest of the command line to the program `fenkit-PART`. Returns only by throwing.
[[noreturn]] void handOverTo(const std::string& part, const Strings& words);

// The whole of a main(): calls `program`, and turns what it throws into a message and an exit code.
int runAsMain(const std::function<int()>& program);

// How the user starts this program: "grader/fenkit" or "fenkit".
std::string commandName();

void print(std::string_view text);

}  // namespace fenkit
