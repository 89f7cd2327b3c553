#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "commands/student_folder.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

bool streamsAreOneFile() {
  struct stat out {};
  struct stat err {};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
         out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

// A file gets the very bytes. A terminal gets text, in which invisible characters show.
void passOn(const std::string& bytes, FILE* stream) {
  const std::string text = isatty(fileno(stream)) != 0 ? printableLines(bytes) : bytes;
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

int runClientCommand(CommandLine& line) {
  StudentArguments arguments;
  addFolderFlag(line, arguments);
  addFullFlag(line, arguments.full);
  line.footer(
      "Any other words are the input to run your code on instead. If the first names a step that "
      "is a whole program, that program is run, and the rest is its argument.");
  Strings words = line.readWithInput();

  StudentFolder folder(arguments);
  Assignment& assignment = folder.assignment();
  if (!words.empty() && hasItem(assignment.stepNames(), words[0])) {
    const Step& step = assignment.step(words[0]);
    if (assignment.program(step.program).driver.empty() && !step.runsEachCaseApart) {
      words.erase(words.begin());
      assignment.runProgram = step.program;
      assignment.runReadsInput = words.empty();
    }
  }
  if (assignment.runProgram.empty()) {
    throw UsageError("This assignment has nothing to run: assignment.toml has no [run].");
  }
  std::optional<std::string> input = words.empty() ? std::nullopt : std::optional(join(words, " "));
  if (!input && assignment.runReadsInput) {
    std::fputs(isatty(STDIN_FILENO) != 0
                   ? "Type the program's input, if it takes any, and then Ctrl-D.\n"
                   : "",
               stderr);
    input.emplace(std::istreambuf_iterator<char>(std::cin), std::istreambuf_iterator<char>());
  }
  const Trial trial = folder.grader().tryOut(folder.read(), input, streamsAreOneFile());
  passOn(trial.out, stdout);
  passOn(trial.err, stderr);
  if (!trial.trouble) {
    return 0;
  }
  TextStyle style = folder.style();
  style.color = wantsColor(STDERR_FILENO);
  passOn("\n", stderr);
  std::fputs(stepDetail(*trial.trouble, style).c_str(), stderr);
  return 1;
}

}  // namespace fenkit
