#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "commands/commands.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

using CommandFunction = int (*)(const Arguments&);

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "fenkit " FENKIT_VERSION);
    app_.require_subcommand(0, 1);
    addStudentCommands();
#ifdef FENKIT_INSTRUCTOR_KIT
    addInstructorCommands();
#endif
  }

  int run(int argc, char* argv[]) {
    if (argc > 1 && argv[1][0] != '-' &&
        app_.get_subcommands([&](CLI::App* each) { return each->get_name() == argv[1]; }).empty()) {
      throw UsageError(std::string("There is no command \"") + argv[1] + "\". See " +
                       commandName() + " --help.");
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : 2;
    }
    if (seed_ != "usual") {
      arguments_.grading.seed = wholeNumber("--seed", seed_, 0, INT64_MAX);
    }
    if (jobs_ != "usual") {
      arguments_.jobs = wholeNumber("--jobs", jobs_, 1, 256);
    }
    for (const auto& [command, function] : functions_) {
      if (command->parsed()) {
        return function(arguments_);
      }
    }
    std::cerr << app_.help();
    return 2;
  }

 private:
  CLI::App& add(CLI::App& parent, const char* name, const char* help, CommandFunction function) {
    CLI::App* command = parent.add_subcommand(name, help)->group(group_);
    functions_.emplace_back(command, function);
    return *command;
  }

  static CLI::Option* text(CLI::App& command, const char* name, const char* kind,
                           std::string& target, const char* help) {
    return command.add_option(name, target, help)->type_name(kind);
  }

  static void flag(CLI::App& command, const char* name, bool& target, const char* help) {
    command.add_flag_callback(
        name, [&target] { target = true; }, help);
  }

  CLI::App& addForStudent(const char* name, const char* help, CommandFunction function) {
    CLI::App& command = add(app_, name, help, function);
    text(command, "--dir", "DIR", arguments_.folder, "Your work, if it is not in exercises/");
    return command;
  }

  void addBuildFlags(CLI::App& command) {
    GradeOptions& options = arguments_.grading;
    flag(command, "--strict", options.strict, "Do not forgive spaces at line ends, or CRLF");
    flag(command, "--plain", options.plain, "Build and run without the fast path or the cache");
    flag(command, "--no-sandbox", options.noSandbox, "Run the code with limits, but not isolated");
  }

  void addFull(CLI::App& command) {
    flag(command, "--full", arguments_.wholeErrors, "Show all that the compiler said");
  }

  void addStudentCommands() {
    group_ = "For students";
    CLI::App& check =
        addForStudent("check", "See how your work does, and what to mend", checkCommand);
    CLI::App& watch = addForStudent("watch", "Check again each time you save", watchCommand);
    for (CLI::App* command : {&check, &watch}) {
      text(*command, "STEP", "", arguments_.step, "Only this step");
      addBuildFlags(*command);
      addFull(*command);
    }
    flag(check, "--json", arguments_.json, "Print the result as JSON");

    CLI::App& hint = addForStudent("hint", "Get the next hint", hintCommand);
    text(hint, "STEP", "", arguments_.step, "For this step, not the first that fails");

    CLI::App& where = addForStudent("where", "Find the line to look at", whereCommand);
    flag(where, "--json", arguments_.json, "Print the result as JSON");
    addBuildFlags(where);

    CLI::App& debug = addForStudent("debug", "Follow the failing case in gdb", debugCommand);
    text(debug, "STEP", "", arguments_.step, "Of this step, not the first that fails");

    CLI::App& run = addForStudent("run", "Run the client on your code", runCommand);
    run.add_option("INPUT", arguments_.words, "Run your code on this input instead")->type_name("");
    addFull(run);

    CLI::App& reset = addForStudent("reset", "Start a file again, keeping a copy", resetCommand);
    text(reset, "FILE", "", arguments_.path, "The file to turn back into its stub")->required();
    flag(reset, "-y,--yes", arguments_.force, "Do not ask first");

    CLI::App& pack = addForStudent("pack", "Make the zip to hand in", packCommand);
    text(pack, "--out", "FILE", arguments_.out, "Where to write it; otherwise submission.zip");
  }

#ifdef FENKIT_INSTRUCTOR_KIT
  void addGradingFlags(CLI::App& command) {
    addBuildFlags(command);
    text(command, "--seed", "N", seed_, "Other hidden cases; otherwise 1");
  }

  void addInstructorCommands() {
    group_ = "For instructors";
    CLI::App& grade = add(app_, "grade", "Grade one submission", gradeCommand);
    text(grade, "PATH", "", arguments_.path, "A folder or an archive")->required();
    flag(grade, "--json", arguments_.json, "Print the result as JSON");
    text(grade, "--junit", "FILE", arguments_.junit, "Also write it as JUnit XML");
    text(grade, "--gradescope", "FILE", arguments_.gradescope, "Also write it for Gradescope");
    flag(grade, "--mend", arguments_.mend, "Also seek a few small edits that raise the score");
    text(grade, "--policy", "FILE", arguments_.policy, "A policy.toml, for Gradescope's result");
    text(grade, "--metadata", "FILE", arguments_.metadata,
         "Gradescope's submission_metadata.json, for lateness");
    addGradingFlags(grade);
    addFull(grade);

    CLI::App& all = add(app_, "grade-class", "Grade an LMS download", gradeClassCommand);
    text(all, "PATH", "", arguments_.path, "The download, or a folder of submissions")->required();
    text(all, "--out", "DIR", arguments_.out, "Where the grades and reports go")->required();
    text(all, "--gradebook", "FILE", arguments_.gradebook,
         "The LMS's gradebook export, to fill in");
    text(all, "--column", "NAME", arguments_.column, "The gradebook's column for this assignment");
    text(all, "--max-points", "N", arguments_.maxPoints, "That column's maximum, if it has none");
    flag(all, "--keep-grades", arguments_.keepGrades, "Leave cells that already have a grade");
    text(all, "--policy", "FILE", arguments_.policy,
         "Rules for the class; otherwise DIR/policy.toml");
    text(all, "--adjustments", "FILE", arguments_.adjustments,
         "Changes for single students; otherwise DIR/adjustments.csv");
    all.add_option("--earlier", arguments_.earlier, "An earlier term's work, to look for copies in")
        ->type_name("PATH")
        ->allow_extra_args(false);
    flag(all, "--extra-credit", arguments_.addExtraCredit, "Add extra credit in the gradebook");
    flag(all, "--no-mend", arguments_.noMend,
         "Do not seek small edits that would raise low scores");
    text(all, "--jobs", "N", jobs_, "How many cores to use; otherwise all");
    addGradingFlags(all);

    CLI::App& verify =
        add(app_, "verify", "Prove that the assignment grades fairly", verifyCommand);
    text(verify, "--write-variants", "DIR", arguments_.out, "Only write the variants as folders");
    text(verify, "--only", "TEXT", arguments_.step, "Only the variants whose name has this text");
    flag(verify, "--quick", arguments_.quick,
         "Only what students read, the stubs and the reference");
    addGradingFlags(verify);

    CLI::App& reword = add(app_, "reword", "Change a graded text everywhere", rewordCommand);
    text(reword, "OLD", "", arguments_.oldText, "A text of assignment.toml, its name, or a part")
        ->required();
    text(reword, "NEW", "", arguments_.newText, "What takes its place")->required();

    CLI::App& exports = *app_.add_subcommand("export", "Package the kit")->group(group_);
    exports.require_subcommand(1);
    CLI::App& handout = add(exports, "handout", "The students' copy", exportHandoutCommand);
    text(handout, "DIR", "", arguments_.path, "A new folder")->required();
    CLI::App& zip = add(exports, "gradescope", "The autograder", exportGradescopeCommand);
    text(zip, "FILE", "", arguments_.path, "A new zip")->required();
    text(zip, "--policy", "FILE", arguments_.policy, "A policy.toml, for lateness and mends");
    for (CLI::App* command : {&handout, &zip}) {
      flag(*command, "--force", arguments_.force, "Overwrite an earlier export");
      flag(*command, "--no-verify", arguments_.noVerify, "Even if the kit fails verify --quick");
    }

    // Listed here for --help. runCommandLine() hands them over unparsed.
    app_.add_subcommand("show", "Draw a position, or say what is wrong with it")
        ->group("For class");
    app_.add_subcommand("demo", "Serve the page for the projector")->group("For class");
    app_.add_subcommand("classroom", "Let every student work in a browser")->group("For class");
  }
#endif

  CLI::App app_{"Checks, grades and teaches a C++ assignment.", "fenkit"};
  Arguments arguments_;
  std::string seed_ = "usual";
  std::string jobs_ = "usual";
  std::string group_;
  std::vector<std::pair<CLI::App*, CommandFunction>> functions_;
};

}  // namespace

int runCommandLine(int argc, char* argv[]) {
  const Strings words(argv + 1, argv + argc);
  if (!words.empty() && (words[0] == "show" || words[0] == "demo")) {
    handOverTo("demo", words);
  }
  if (!words.empty() && words[0] == "classroom") {
    handOverTo("classroom", words);
  }
  return CommandLine().run(argc, argv);
}

}  // namespace fenkit
