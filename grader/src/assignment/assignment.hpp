// The assignment as plain values. They come from the files in grader/assignment/.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assignment/likeness.hpp"
#include "assignment/old_formats.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace fenkit {

// What can be seen of a case. `Order` is stdout and stderr together, as a terminal shows them.
enum class Channel { Answer, Stdout, Stderr, Order };
const char* nameOf(Channel channel);

// One way to use a submission: a function of a driver, or a start of a whole program.
struct Call {
  enum class Kind { Described, GoogleTest, InputFile };  // The last two: see test_steps.hpp.

  Kind kind = Kind::Described;
  std::string name;
  std::string function;
  std::string shown;  // With {0}, {1} and so on for the inputs.
  std::vector<Channel> judged;
  std::string usualAnswer;
  int lines = 0;  // Only so many lines of stdout count; from the end if negative; 0 for all.
  bool lineByLine = false;  // Each line of stdout earns its own part of the case.
  bool inputOnStdin = false;
  double tolerance = 0;       // For decimals in stdout: absolute, or relative if they are above 1.
  std::string anyRefusal;     // An answer that is right for every invalid input.
  std::string otherFunction;  // A second way to get the answer, where the first comes close.
};

// What each {name} stands for.
using Names = std::map<std::string, std::string>;

// Cases that differ only in a value. Its texts may have {} for that value, and {name}s.
struct CaseGroup {
  std::string call;
  std::string tag;   // The kind of input. Each kind weighs the same.
  std::string rule;  // The rule that it checks, in the student's words.
  bool invalid = false;
  bool hidden = false;
  bool generated = false;  // Its values come from a description, and are many.
  bool usesBaseInput = false;
  std::string field;  // The part of the base input that the value takes the place of.
  Names with;         // Other parts that it needs.
  Strings inputs;
  Strings values;
  std::map<Channel, std::string> expected;
  bool expectedAsIs = false;  // Those texts are a program's output, and their braces mean nothing.

  // For an instructor's own tests. There, the one input is the name that the case is shown by.
  std::string program;        // If it is not the step's.
  bool hasInstances = false;  // A parameterised or typed test, whose program lists them.
  Strings arguments;
  std::string standardInput;
};

// Valid inputs, for a step to take from them what it is not about.
struct BaseInputs {
  std::string input;
  std::vector<Names> all;  // The plainest first.
  std::string program;     // These two tell whether a submission accepts an input.
  std::string call;
};

struct Program {
  std::string name;
  std::string driver;  // Empty for a whole program.
  Strings sources;     // The student's.
  Strings libraries;
  bool essential = false;     // If it does not build, the submission does not compile.
  Strings givenSources = {};  // From the given files or `ownFiles`.
  bool hasGivenMain = false;  // Otherwise a whole program's is in the first of `sources`.
  std::string tests = {};     // The GoogleTest file that it runs, if it does.
  Files ownFiles = {};        // That file and its helpers, which no other program sees.
  bool isSecret = false;      // No message may quote those.
};

// A wrong result that earns half of its case.
struct NearMiss {
  Channel channel;
  Likeness likeness;  // In output, further lines and other line breaks are allowed too.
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
  bool wholeRun = false;        // What is printed before main() and after it counts too.
  bool weighsEachCase = false;  // Otherwise each kind of input weighs the same.
  bool reportSize = false;
  std::vector<CaseGroup> groups;        // The visible ones, simplest first.
  std::vector<CaseGroup> hiddenGroups;  // From solutions/tests/, where the kit has that.
  bool runsEachCaseApart = false;       // Each has a process and the limits to itself.
  std::string refusal;                  // The answer to its invalid inputs.
  std::vector<NearMiss> nearMisses;

  bool usesBaseInput() const {
    return std::ranges::any_of(groups, [](const CaseGroup& each) { return each.usesBaseInput; });
  }
};

// By its name: is it compiled on its own? Is it that, or a header?
bool isSourceName(const std::string& name);
bool isCodeName(const std::string& name);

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
  Strings declaredOnly;  // Given headers whose inline functions are left to a runtime.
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
  fs::path home;                   // The folder that holds exercises/, client/ and grader/.
  std::string subfolder;           // Of exercises/, solutions/ and grader/assignment/. Or empty.
  Strings warmUpFiles;             // In exercises/practice/. They are no part of the work.
  int format = kAssignmentFormat;  // Only for inCurrentFormat().
  bool thoroughVerify = true;      // `verify` wants proof of each rule, and tries small edits.
  std::string title;
  Names texts;
  BaseInputs baseInputs;
  std::vector<StudentFile> files;
  Files given;    // What a student's code may include, by bare name.
  Files data;     // What each case finds in its working folder, by path.
  Files drivers;  // With the harness's header.
  Files harness;
  Files fastPath;                  // The preludes and their runtimes.
  Files catalogue;                 // By path. Read only when something fails.
  std::string standard = "c++17";  // Of C++ or of C.
  Strings flags;                   // For the compiler, besides the usual ones.
  bool leaksFail = false;
  Strings libraries;
  std::map<std::string, Call> calls;
  std::vector<Program> programs;
  std::vector<Step> steps;
  std::vector<Prelude> preludes;
  std::vector<Expectation> expectations;
  CaseLimits limits;
  std::string runProgram;      // What `fenkit run` starts, without and with an input.
  bool runReadsInput = false;  // It is a whole program, and the input is its stdin.
  std::string runCall;
  std::string runCallWithInput;
  Strings ownPaths;         // The files under `home` that these values were read from.
  std::string fingerprint;  // Changes with any of the files behind these values.

  const Program& program(const std::string& name) const;
  // Throws a UsageError that lists the steps.
  const Step& step(const std::string& name) const;
  Strings stepNames() const;
  const StudentFile* file(const std::string& name) const;
  Files stubs() const;
  Strings requiredSources() const;
  int maxScore() const;
  fs::path solutionsFolder() const { return home / "solutions"; }
  bool isWarmUps() const { return !subfolder.empty(); }
};

// An assignment's warm-ups are a second, small one, in the subfolder of this name.
constexpr const char* kWarmUps = "practice";

// Throws a GraderFault that names the file and what is wrong in it.
Assignment loadAssignment(const fs::path& home, const std::string& subfolder = "");

}  // namespace fenkit
