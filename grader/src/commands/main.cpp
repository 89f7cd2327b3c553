#include <csignal>
#include <cstdio>

#include "commands/commands.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/stopwatch.hpp"
#include "support/unicode.hpp"

int main(int argc, char* argv[]) {
  using namespace fenkit;
  try {
    const Stopwatch stopwatch("total");
    { const Stopwatch origin("begin"); }
    catchInterrupts();
    std::signal(SIGCHLD, SIG_DFL);  // If it was ignored, no exit code could be read.
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the machine's limit is then an error like any.
    const int exitCode = runCommandLine(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      failWithErrno("write the result");
    }
    return exitCode;
  } catch (const Interrupted& interrupted) {
    // Everything is cleaned up by now. Dying of the signal lets a calling script stop too.
    std::fflush(stdout);
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fenkit: %s\n", printableLines(error.what()).c_str());
  }
  return 2;
}
