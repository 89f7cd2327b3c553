#include "commands/command_line.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
#include "support/errors.hpp"
#include "support/options.hpp"

namespace fenkit {
namespace {

struct Command {
  const char* heading;  // In the help, above the first of each group.
  const char* name;
  const char* summary;
  void (*describe)(Options&, Arguments&) = nullptr;
  int (*run)(const Arguments&) = nullptr;
  const char* part = nullptr;  // Instead of those two: the program that gets it unparsed.
};

void addFolder(Options& options, Arguments& arguments) {
  options.text("--dir DIR", arguments.folder, "Your work, if it is not in exercises/");
}

void addJson(Options& options, Arguments& arguments) {
  options.flag("--json", arguments.json, "Print the result as JSON");
}

void addFull(Options& options, Arguments& arguments) {
  options.flag("--full", arguments.wholeErrors, "Show all that the compiler said");
}

void addBuildFlags(Options& options, GradeOptions& grading) {
  options.flag("--strict", grading.strict, "Do not forgive spaces at line ends, or CRLF");
  options.flag("--plain", grading.plain, "Build and run without the fast path or the cache");
  options.flag("--no-sandbox", grading.noSandbox, "Run the code with limits, but not isolated");
}

void describeWatch(Options& options, Arguments& arguments) {
  options.word("STEP", arguments.step, "Only this step");
  addFolder(options, arguments);
  addBuildFlags(options, arguments.grading);
  addFull(options, arguments);
}

void describeCheck(Options& options, Arguments& arguments) {
  describeWatch(options, arguments);
  addJson(options, arguments);
}

void describeStep(Options& options, Arguments& arguments) {
  options.word("STEP", arguments.step, "This step, not the first that fails");
  addFolder(options, arguments);
}

void describeWhere(Options& options, Arguments& arguments) {
  addFolder(options, arguments);
  addJson(options, arguments);
  addBuildFlags(options, arguments.grading);
}

void describeRun(Options& options, Arguments& arguments) {
  options.words("INPUT", arguments.words, "Run your code on this input instead");
  addFolder(options, arguments);
  addFull(options, arguments);
}

void describeReset(Options& options, Arguments& arguments) {
  options.word("FILE", arguments.path, "The file to turn back into its stub", Options::kRequired);
  addFolder(options, arguments);
  options.flag("-y,--yes", arguments.force, "Do not ask first");
}

void describePack(Options& options, Arguments& arguments) {
  addFolder(options, arguments);
  options.text("--out FILE", arguments.out, "Where to write it; otherwise submission.zip");
}

#ifdef FENKIT_INSTRUCTOR_KIT
void addGradingFlags(Options& options, GradeOptions& grading) {
  addBuildFlags(options, grading);
  options.number("--seed N", grading.seed, 0, INT64_MAX, "Other hidden cases; otherwise 1");
}

void describeGrade(Options& options, Arguments& arguments) {
  options.word("PATH", arguments.path, "A folder or an archive", Options::kRequired);
  addJson(options, arguments);
  options.text("--junit FILE", arguments.junit, "Also write it as JUnit XML");
  options.text("--gradescope FILE", arguments.gradescope, "Also write it for Gradescope");
  options.flag("--mend", arguments.mend, "Also seek a few small edits that raise the score");
  options.text("--policy FILE", arguments.policy, "A policy.toml, for Gradescope's result");
  options.text("--metadata FILE", arguments.metadata,
               "Gradescope's submission_metadata.json, for lateness");
  addGradingFlags(options, arguments.grading);
  addFull(options, arguments);
}

void describeGradeClass(Options& options, Arguments& arguments) {
  options.word("PATH", arguments.path, "The download, or a folder of submissions",
               Options::kRequired);
  options.text("--out DIR", arguments.out, "Where the grades and reports go", Options::kRequired);
  options.text("--gradebook FILE", arguments.gradebook, "The LMS's gradebook export, to fill in");
  options.text("--column NAME", arguments.column, "The gradebook's column for this assignment");
  options.text("--max-points N", arguments.maxPoints, "That column's maximum, if it has none");
  options.flag("--keep-grades", arguments.keepGrades, "Leave cells that already have a grade");
  options.text("--policy FILE", arguments.policy, "Rules for the class; otherwise DIR/policy.toml");
  options.text("--adjustments FILE", arguments.adjustments,
               "Changes for single students; otherwise DIR/adjustments.csv");
  options.texts("--earlier PATH", arguments.earlier,
                "An earlier term's work, to look for copies in");
  options.flag("--extra-credit", arguments.addExtraCredit, "Add extra credit in the gradebook");
  options.flag("--no-mend", arguments.noMend,
               "Do not seek small edits that would raise low scores");
  options.number("--jobs N", arguments.jobs, 1, 256, "How many cores to use; otherwise all");
  addGradingFlags(options, arguments.grading);
}

void describeVerify(Options& options, Arguments& arguments) {
  options.text("--write-variants DIR", arguments.out, "Only write the variants as folders");
  options.text("--only TEXT", arguments.step,
               "Only the variants with this in their names; or examples, or small-edits");
  options.flag("--quick", arguments.quick, "Only what students read, the stubs and the reference");
  addGradingFlags(options, arguments.grading);
}

void describeReword(Options& options, Arguments& arguments) {
  options.word("OLD", arguments.oldText, "A text of assignment.toml, its name, or a part",
               Options::kRequired);
  options.word("NEW", arguments.newText, "What takes its place", Options::kRequired);
}

void addExportFlags(Options& options, Arguments& arguments) {
  options.flag("--force", arguments.force, "Overwrite an earlier export");
  options.flag("--no-verify", arguments.noVerify, "Even if the kit fails verify --quick");
}

void describeHandout(Options& options, Arguments& arguments) {
  options.word("DIR", arguments.path, "A new folder", Options::kRequired);
  addExportFlags(options, arguments);
}

void describeGradescope(Options& options, Arguments& arguments) {
  options.word("FILE", arguments.path, "A new zip", Options::kRequired);
  options.text("--policy FILE", arguments.policy, "A policy.toml, for lateness and mends");
  addExportFlags(options, arguments);
}
#endif

const Command kCommands[] = {
    {"For students", "check", "See how your work does, and what to mend", describeCheck,
     checkCommand},
    {"", "watch", "Check again each time you save", describeWatch, watchCommand},
    {"", "hint", "Get the next hint", describeStep, hintCommand},
    {"", "where", "Find the line to look at", describeWhere, whereCommand},
    {"", "debug", "Follow the failing case in gdb", describeStep, debugCommand},
    {"", "run", "Run the client on your code", describeRun, runCommand},
    {"", "reset", "Start a file again, keeping a copy", describeReset, resetCommand},
    {"", "pack", "Make the zip to hand in", describePack, packCommand},
#ifdef FENKIT_INSTRUCTOR_KIT
    {"For instructors", "grade", "Grade one submission", describeGrade, gradeCommand},
    {"", "grade-class", "Grade an LMS download", describeGradeClass, gradeClassCommand},
    {"", "verify", "Prove that the assignment grades fairly", describeVerify, verifyCommand},
    {"", "reword", "Change a graded text everywhere", describeReword, rewordCommand},
    {"", "export handout", "Make the students' copy", describeHandout, exportHandoutCommand},
    {"", "export gradescope", "Make the autograder", describeGradescope, exportGradescopeCommand},
    {"For class", "show", "Draw a position, or say what is wrong with it", nullptr, nullptr,
     "demo"},
    {"", "demo", "Serve the page for the projector", nullptr, nullptr, "demo"},
    {"", "classroom", "Let every student work in a browser", nullptr, nullptr, "classroom"},
#endif
};

// Of those whose name starts with `prefix`.
std::string listOfCommands(const std::string& prefix) {
  std::string list;
  for (const Command& command : kCommands) {
    if (std::string_view(command.name).starts_with(prefix)) {
      list += *command.heading != '\0' ? fmt::format("\n{}:\n", command.heading) : "";
      list += helpLine(command.name, command.summary);
    }
  }
  return list;
}

int runWithoutCommand(const Strings& words) {
  const std::string first = words.empty() ? "" : words[0];
  if (first == "--version") {
    print("fenkit " FENKIT_VERSION "\n");
    return 0;
  }
  const bool wantsHelp = hasItem(words, "--help") || hasItem(words, "-h");
  std::string help = listOfCommands(first + " ");
  if (!help.empty()) {
    help.insert(0, "Usage: fenkit " + first + " WHAT [OPTIONS]\n\n");
  } else if (words.empty() || first == "--help" || first == "-h") {
    help =
        "Checks, grades and teaches a C++ assignment.\nUsage: fenkit COMMAND [OPTIONS]\n"
        "       fenkit [COMMAND] --help\n       fenkit --version\n" +
        listOfCommands("");
  } else {
    throw UsageError(
        fmt::format("There is no command \"{}\". See {} --help.", first, commandName()));
  }
  std::fputs(help.c_str(), wantsHelp ? stdout : stderr);
  return wantsHelp ? 0 : 2;
}

int runWords(const Strings& words) {
  for (const Command& command : kCommands) {
    const Strings name = split(command.name, ' ');
    if (words.size() < name.size() || !std::equal(name.begin(), name.end(), words.begin())) {
      continue;
    }
    if (command.part != nullptr) {
      handOverTo(command.part, words);
    }
    Options options(commandName() + " " + command.name, command.summary);
    Arguments arguments;
    command.describe(options, arguments);
    return options.parse({words.begin() + std::ssize(name), words.end()}) ? command.run(arguments)
                                                                          : 0;
  }
  return runWithoutCommand(words);
}

}  // namespace

int runCommandLine(int argc, char* argv[]) {
  return runAsMain([&] { return runWords({argv + 1, argv + argc}); });
}

}  // namespace fenkit
