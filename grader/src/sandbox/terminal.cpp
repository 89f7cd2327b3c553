#include "sandbox/terminal.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/interrupt.hpp"

namespace fenkit {

int runOnTerminal(const Strings& command, const fs::path& folder, const Strings& moreEnvironment) {
  Strings words = {"env", "--chdir", folder};
  append(words, moreEnvironment);
  append(words, command);
  std::vector<char*> arguments;
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  // Unlike one that is ignored, a signal with a handler is itself again in the new program.
  struct sigaction idle {};
  struct sigaction before {};
  idle.sa_handler = [](int) {};
  sigaction(SIGINT, &idle, &before);
  pid_t child = 0;
  int status = 0;
  const int error = posix_spawnp(&child, "env", nullptr, nullptr, arguments.data(), environ);
  try {
    while (error == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
      throwIfInterrupted();
    }
  } catch (...) {
    kill(child, SIGTERM);
    waitpid(child, nullptr, 0);
    throw;
  }
  sigaction(SIGINT, &before, nullptr);
  if (error != 0) {
    errno = error;
    failWithErrno("start " + command[0]);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace fenkit
