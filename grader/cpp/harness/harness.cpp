// A shared library in every graded program. It takes over before any of the student's code has
// run, static initialisers included, and forks a fresh process for each job from the grader.
// That costs a tenth of starting the program and its sanitizers again.
//
// It uses only the C library where it can: the first run of the kit waits for it to compile.
#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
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
#include "combined_edits.hpp"
#include "endless_loops.hpp"
#include "fenkit_protocol.hpp"
#include "leaks.hpp"
#include "repeatable_seeds.hpp"
#include "repeatable_time.hpp"
#include "value_checks.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer names these.
extern "C" [[gnu::weak]] void __asan_set_error_report_callback(void (*)(const char* report));
extern "C" [[gnu::weak]] void __sanitizer_print_stack_trace();
// NOLINTEND(bugprone-reserved-identifier)

namespace fenkit {
namespace {

using protocol::Answer;
using protocol::Event;
using protocol::Job;

struct Offered {
  const char* name;
  DriverFunction function;
};

Offered offered[64];
size_t offeredCount = 0;

char* memory = nullptr;
Job job{};
char* nextCase = nullptr;
char* words[256];
void* lastThrow[protocol::kMaxStack];
size_t lastThrowDepth = 0;

// Fills `words`. Returns how many there are, or 0 after the last case.
int takeCase() {
  int count = 0;
  if (nextCase < memory + job.casesEnd) {
    std::memcpy(&fenkitEdit, nextCase, sizeof fenkitEdit);
    nextCase += sizeof fenkitEdit;
    count = static_cast<unsigned char>(*nextCase++);
  }
  for (int i = 0; i < count; i++) {
    words[i] = nextCase;
    nextCase += std::strlen(nextCase) + 1;
  }
  words[count] = nullptr;
  repeatable_time::allowSleep(job.sleepMilliseconds);
  lastThrowDepth = 0;
  combined_edits::statementsLeft = protocol::kMaxStatements;
  return count;
}

void flushOutput() {
  std::cout.flush();
  std::clog.flush();
  std::fflush(nullptr);
}

// Empties the file behind a stream, so that the limit on output is for each case.
size_t takeOutput(int stream, char* target, size_t most) {
  if (lseek(stream, 0, SEEK_END) <= 0) {
    return 0;
  }
  const ssize_t size = pread(stream, target, most, 0);
  return ftruncate(stream, 0) == 0 && size > 0 ? static_cast<size_t>(size) : 0;
}

// Returns false if this process should take no more cases.
bool record(const std::string& text, bool threw) {
  Answer answer{{}, threw, lseek(STDIN_FILENO, 0, SEEK_CUR) > 0};
  char* end = memory + job.answersEnd + sizeof answer;
  const auto added = [&](Answer::Part part, size_t size) {
    answer.sizes[part] = static_cast<uint32_t>(size);
    end += size;
  };
  added(Answer::kText, text.copy(end, protocol::kMaxAnswerBytes));
  added(Answer::kStdout, takeOutput(STDOUT_FILENO, end, job.keptBytes));
  added(Answer::kStderr, takeOutput(STDERR_FILENO, end, job.keptBytes));
  std::memcpy(end, static_cast<void*>(lastThrow), lastThrowDepth * sizeof(void*));
  added(Answer::kStack, lastThrowDepth * sizeof(void*));
  std::memcpy(memory + job.answersEnd, &answer, sizeof answer);
  job.answersEnd = static_cast<uint32_t>(end - memory);
  std::memcpy(memory, &job, sizeof job);
  return answer.readInput == 0 && job.answersEnd <= job.answersFull;
}

void tell(Event::Kind kind, int waitStatus = 0) {
  const Event event{kind, waitStatus};
  if (write(protocol::kSocket, &event, sizeof event) < 0) {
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

void watch(pid_t worker) {
  siginfo_t ending{};
  waitid(P_PID, static_cast<id_t>(worker), &ending, WEXITED | WNOWAIT);
  int status = SIGKILL;
  // One that was killed is left as a zombie, since the grader takes nobody's word for that.
  if (ending.si_code != CLD_KILLED || ending.si_status != SIGKILL) {
    waitpid(worker, &status, 0);
    waitForDescendants();
  }
  tell(Event::kEnded, status);
}

// For speed the sanitizer keeps no stack of an allocation, so its report of a huge one has none.
void addMissingStack(const char* report) {
  if (std::strstr(report, "requested allocation size") != nullptr) {
    __sanitizer_print_stack_trace();
  }
}

// Returns only in a new process, which is to do the job.
void serveJobs() {
  const auto size = static_cast<size_t>(lseek(protocol::kMemory, 0, SEEK_END));
  void* shared = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, protocol::kMemory, 0);
  if (shared == MAP_FAILED) {
    _exit(1);
  }
  memory = static_cast<char*>(shared);
  close(protocol::kMemory);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  tell(Event::kReady);
  for (char start = 0; read(protocol::kSocket, &start, 1) == 1;) {
    const pid_t worker = forkPatiently();
    if (worker == 0) {
      close(protocol::kSocket);
      repeatable_seeds::realJobProcess = getpid();
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      prctl(PR_SET_CHILD_SUBREAPER, 1);
      std::memcpy(&job, memory, sizeof job);
      nextCase = memory + sizeof job;
      fenkitEdit = job.edit;
      combined_edits::marks = job.traceMarks ? memory + size - protocol::kMarks : nullptr;
      repeatable_time::allowSleep(job.sleepMilliseconds);
      if (job.mergeStreams) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
      }
      return;
    }
    worker > 0 ? watch(worker) : tell(Event::kCannotFork);
  }
  _exit(0);
}

std::string callFunction() {
  for (size_t i = 0; i < offeredCount; i++) {
    if (std::strcmp(offered[i].name, words[0]) == 0) {
      return offered[i].function(words + 1);
    }
  }
  return inQuotes("the driver has no function", words[0]);
}

std::string describeException() {
  job.traceThrows = false;
  const char* name = abi::__cxa_current_exception_type()->name();
  char* readable = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
  std::string type = readable != nullptr ? readable : name;
  std::free(readable);
  try {
    throw;
  } catch (const std::exception& error) {
    return type + ": " + error.what();
  } catch (const std::string& text) {
    return type + ": " + text;
  } catch (const char* text) {
    return type + ": " + text;
  } catch (...) {
    return type;
  }
}

}  // namespace

Offer::Offer(const char* name, DriverFunction function) {
  if (offeredCount < std::size(offered)) {
    offered[offeredCount++] = {name, function};
  }
}

void forgetOutput() {
  flushOutput();
  takeOutput(STDOUT_FILENO, nullptr, 0);
  takeOutput(STDERR_FILENO, nullptr, 0);
}

std::string inQuotes(const char* before, const std::string& text) {
  return before + (" \"" + text) + "\"";
}

// For a whole program that has one case: see fenkit_test_listener.cpp.
void giveAnswer(const std::string& answer) {
  flushOutput();
  if (memory != nullptr) {
    record(answer, false);
  }
}

bool holdsWithoutCrash(bool (*question)()) {
  constexpr int kYes = 42;  // Not 0, which a call of exit() in the student's code would give.
  const pid_t asker = forkPatiently();
  if (asker == 0) {
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    try {
      _exit(question() ? kYes : 0);
    } catch (...) {
      _exit(0);
    }
  }
  int status = 0;
  return asker < 0 ||
         (waitpid(asker, &status, 0) == asker && WIFEXITED(status) && WEXITSTATUS(status) == kYes);
}

int answerCases() {
  const pid_t worker = getpid();
  if (!job.wholeRun) {
    forgetOutput();
  }
  while (takeCase() > 0) {
    std::string answer;
    bool threw = false;
    try {
      answer = callFunction();
    } catch (...) {
      answer = describeException();
      threw = true;
    }
    flushOutput();
    if (getpid() != worker) {
      _exit(0);  // A fork made by the student's code has returned.
    }
    waitForDescendants();
    if (!record(answer, threw)) {
      _exit(0);
    }
  }
  if (!job.wholeRun) {
    _exit(0);
  }
  return 0;
}

}  // namespace fenkit

// Every `throw` comes through here.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __cxxabiv1::__cxa_throw(void* object, std::type_info* type, void (*destroy)(void*)) {
  using namespace fenkit;
  static const auto original =
      reinterpret_cast<decltype(&abi::__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  if (job.traceThrows) {
    lastThrowDepth = static_cast<size_t>(backtrace(lastThrow, std::size(lastThrow)));
  }
  original(object, type, destroy);
  std::abort();
}

using MainFunction = int (*)(int, char**, char**);

namespace {

MainFunction programMain = nullptr;

int mainBeforeLeakCheck(int argc, char** argv, char** environment) {
  const int result = programMain(argc, argv, environment);
  fenkit::leaks::stackEnd = nullptr;
  return result;
}

}  // namespace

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
    if (__asan_set_error_report_callback != nullptr) {
      __asan_set_error_report_callback(addMissingStack);
    }
    serveJobs();
    if (job.wholeProgram) {
      argc = takeCase();
      argv = words;
    }
    if (const char* code = std::getenv(protocol::kLeakExitCode); code != nullptr && *code != '0') {
      leaks::checkAtExit(std::atoi(code), stackEnd);
      programMain = main;
      main = mainBeforeLeakCheck;
    }
  }
  return original(main, argc, argv, init, finish, loaderFinish, stackEnd);
}
