#include "commands/program.hpp"

#include <csignal>
#include <cstdio>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"
#include "support/stopwatch.hpp"
#include "support/unicode.hpp"

namespace fenkit {

std::string commandName() {
  return environment("FENKIT_COMMAND").value_or("fenkit");
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

int runAsMain(const std::function<int()>& program) {
  try {
    const Stopwatch stopwatch("total");
    { const Stopwatch origin("begin"); }
    catchInterrupts();
    std::signal(SIGCHLD, SIG_DFL);  // If it was ignored, no exit code could be read.
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the machine's limit is then an error like any.
    const int exitCode = program();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      failWithErrno("write the result");
    }
    return exitCode;
  } catch (const HelpShown&) {
    return 0;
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

}  // namespace fenkit
