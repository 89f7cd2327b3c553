// A shared library in every graded program. It takes over before any of the student's code has
// run, static initialisers included, and forks a fresh process for each job from the grader.
// That costs a tenth of starting the program and its sanitizers again.
//
// It uses only the C library where it can: the first run of the kit waits for it to compile.
#include <dlfcn.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

#define main fenkitUnusedMain
#include "fenkit_driver.hpp"
#undef main
#include "fenkit_protocol.hpp"

namespace fenkit {
namespace {

using protocol::Event;

struct Offered {
  const char* name;
  DriverFunction function;
};

Offered offered[64];
size_t offeredCount = 0;

char job[protocol::kMaxJobBytes];
const char* jobEnd = job;
char* nextCase = job;
char* words[256];
Event event;

// Fills `words`. Returns how many there are, or 0 after the last case.
int takeCase() {
  const int count = nextCase < jobEnd ? static_cast<unsigned char>(*nextCase++) : 0;
  for (int i = 0; i < count; i++) {
    words[i] = nextCase;
    nextCase += std::strlen(nextCase) + 1;
  }
  words[count] = nullptr;
  return count;
}

void measureOutput(uint32_t (&sizes)[2]) {
  for (int stream = 0; stream < 2; stream++) {
    struct stat file {};
    fstat(stream + 1, &file);
    sizes[stream] = static_cast<uint32_t>(file.st_size);
  }
}

void flushOutput() {
  std::cout.flush();
  std::clog.flush();
  std::fflush(nullptr);
}

void report(Event::Kind kind, const std::string& answer = "") {
  event.kind = kind;
  event.inputRead = lseek(STDIN_FILENO, 0, SEEK_CUR) > 0 ? 1 : 0;
  measureOutput(event.end);
  const size_t size = std::min(answer.size(), protocol::kMaxAnswerBytes);
  const iovec parts[] = {{&event, sizeof event}, {const_cast<char*>(answer.data()), size}};
  if (writev(protocol::kSocket, parts, 2) < 0) {
    _exit(1);
  }
}

// A case has not finished while a process that it started is running.
void waitForDescendants() {
  while (waitpid(-1, nullptr, 0) > 0 || errno == EINTR) {
  }
}

// Another sandbox of the same user may be at its limit of processes for a moment.
pid_t forkPatiently() {
  pid_t worker = fork();
  for (int tries = 0; worker < 0 && tries < 10; tries++) {
    usleep(50'000);
    worker = fork();
  }
  return worker;
}

// Returns only in a new process, which is to do the job.
void serveJobs() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  report(Event::kReady);
  while (true) {
    const ssize_t size = read(protocol::kSocket, job, sizeof job);
    if (size < 2) {
      _exit(0);
    }
    const pid_t worker = forkPatiently();
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      prctl(PR_SET_CHILD_SUBREAPER, 1);
      if (job[1] != 0) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
      }
      nextCase = job + 2;
      jobEnd = job + size;
      return;
    }
    if (worker > 0) {
      waitpid(worker, &event.waitStatus, 0);
      waitForDescendants();
    }
    report(worker > 0 ? Event::kEnded : Event::kCannotFork);
  }
}

std::string callFunction() {
  for (size_t i = 0; i < offeredCount; i++) {
    if (std::strcmp(offered[i].name, words[0]) == 0) {
      return offered[i].function(words + 1);
    }
  }
  return inQuotes("the driver has no function", words[0]);
}

}  // namespace

Offer::Offer(const char* name, DriverFunction function) {
  if (offeredCount < std::size(offered)) {
    offered[offeredCount++] = {name, function};
  }
}

void forgetOutput() {
  flushOutput();
  measureOutput(event.judgedFrom);
}

std::string inQuotes(const char* before, const std::string& text) {
  return before + (" \"" + text) + "\"";
}

int answerCases() {
  const pid_t worker = getpid();
  while (takeCase() > 0) {
    const std::string answer = callFunction();
    flushOutput();
    if (getpid() != worker) {
      _exit(0);  // A fork made by the student's code has returned.
    }
    waitForDescendants();
    report(Event::kAnswered, answer);
  }
  _exit(0);
}

}  // namespace fenkit

using MainFunction = int (*)(int, char**, char**);

// The C library's own runs the static initialisers and then main().
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __libc_start_main(MainFunction main, int argc, char** argv, void* init, void* finish,
                                 void* loaderFinish, void* stackEnd) {
  using namespace fenkit;
  const auto original =
      reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, "__libc_start_main"));
  if (std::getenv(protocol::kSwitch) != nullptr) {
    unsetenv(protocol::kSwitch);
    // As on a terminal, which is where the order of stdout and stderr is defined.
    static char buffer[BUFSIZ];
    std::setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
    serveJobs();
    if (job[0] == protocol::kProgram) {
      argc = takeCase();
      argv = words;
    }
  }
  return original(main, argc, argv, init, finish, loaderFinish, stackEnd);
}
