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
  line.footer("Any other words are the input to run your code on instead.");
  const Strings words = line.readWithInput();

  StudentFolder folder(arguments);
  if (folder.assignment().runProgram.empty()) {
    throw UsageError("This assignment has nothing to run: assignment.toml has no [run].");
  }
  std::optional<std::string> input = words.empty() ? std::nullopt : std::optional(join(words, " "));
  if (!input && folder.assignment().runReadsInput) {
    std::fputs(isatty(STDIN_FILENO) != 0
                   ? "Type the program's input, if it takes any, and then Ctrl-D.\n"
                   : "",
               stderr);
    input.emplace(std::istreambuf_iterator<char>(std::cin), std::istreambuf_iterator<char>());
  }
  const Trial trial = folder.grader().tryOut(
      findSubmission(readUpload(folder.path()), folder.assignment()), input, streamsAreOneFile());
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
