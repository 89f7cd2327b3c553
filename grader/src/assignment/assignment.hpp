// The assignment as plain values. docs/reference.md describes the files that they come from.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace fenkit {

// What can be seen of a case. `Order` is stdout and stderr together, as a terminal shows them.
enum class Channel { Answer, Stdout, Stderr, Order };
const char* nameOf(Channel channel);

// One way to use a submission: a function of a driver, or a start of a whole program.
struct Call {
  std::string name;
  std::string function;
  std::string shown;  // With {0} and {1} for the inputs.
  std::vector<Channel> judged;
  std::string usualAnswer;
  int lines = 0;  // Only so many lines of stdout count; from the end if negative; 0 for all.
  bool inputOnStdin = false;
};

struct Case {
  std::string call;
  Strings inputs;
  std::string tag;   // Names the kind of input, for the catalogue of mistakes.
  std::string rule;  // The rule that it checks, in the student's words.
  bool invalid = false;
  bool hidden = false;
  size_t markStart = 0;  // The part of the first input that matters.
  size_t markSize = 0;
  std::map<Channel, std::string> expected;
};

struct Program {
  std::string name;
  std::string driver;  // Empty if the student writes main().
  Strings sources;     // The student's.
  Strings libraries;
  bool essential = false;  // If it does not build, the submission does not compile.
};

enum class Scoring { Share, Field, Tests };

struct Step {
  std::string name;
  int points = 0;
  bool extraCredit = false;
  Scoring scoring = Scoring::Share;
  std::string program;
  std::string file;  // Where the student does this step.
  std::string suite;
  bool oneProcess = false;  // Its cases see what earlier ones left in static variables.
  bool reportSize = false;
  std::vector<Case> cases;  // The visible ones, simplest first.
};

struct StudentFile {
  std::string name;
  bool required = true;
  std::string stub;
};

// A precompiled header. It may hold only what `needs` would include anyway.
struct Prelude {
  Strings needs;
  std::string header;
  Strings runtimes;
};

// The instructor is told of a submission in which `pattern` is not found.
struct Expectation {
  std::string name;
  Pattern pattern;
  std::string note;
};

struct CaseLimits {
  double caseSeconds = 1;
  double stepSeconds = 10;
  size_t memoryMegabytes = 256;
  size_t outputKilobytes = 1024;
};

struct Assignment {
  fs::path home;  // The folder that holds exercises/, client/ and grader/.
  std::string title;
  std::vector<StudentFile> files;
  Files given;    // What a student's code may include, by bare name.
  Files drivers;  // With the harness's header.
  Files harness;
  Files fastPath;   // The preludes and their runtimes.
  Files catalogue;  // Read only when something fails.
  Strings libraries;
  std::map<std::string, Call> calls;
  std::vector<Program> programs;
  std::vector<Step> steps;
  std::vector<Prelude> preludes;
  std::vector<Expectation> expectations;
  CaseLimits limits;
  std::string runProgram;  // What `fenkit run` starts, without and with an input.
  std::string runCall;
  std::string runCallWithInput;
  std::string fingerprint;  // Changes with any of the files behind these values.

  const Program& program(const std::string& name) const;
  // Throws a UsageError that lists the steps.
  const Step& step(const std::string& name) const;
  const StudentFile* file(const std::string& name) const;
  Files stubs() const;
  int maxScore() const;
  fs::path solutionsFolder() const { return home / "solutions"; }
};

// Throws a GraderFault that names the file and what is wrong in it.
Assignment loadAssignment(const fs::path& home);

}  // namespace fenkit
