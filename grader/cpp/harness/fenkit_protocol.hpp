// What the grader and the harness say to each other. A job and its answers go through shared
// memory, so that a case costs no switch of process. A socket says when a job starts and ends.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fenkit::protocol {

constexpr int kSocket = 3;
constexpr int kMemory = 4;
constexpr const char* kSwitch = "FENKIT_HARNESS";  // Without it in the environment, it stays idle.
constexpr const char* kLeakExitCode = "FENKIT_LEAK_EXIT_CODE";  // With 0, leaks are not looked for.
constexpr size_t kMaxAnswerBytes = 64'000;
constexpr size_t kMaxStack = 60;

// For programs with combined edits. The last bytes of the memory are a flag for each statement.
constexpr size_t kMarks = 4096;
constexpr unsigned kMaxStatements = 20'000;  // In one case. More count as an endless loop.

// The work of one new process. It starts the memory. Then come its cases: each is four bytes for
// its edit, one that counts its words, and the words, each ended by a NUL. Then come the answers.
struct Job {
  bool wholeProgram;  // One case, the argv of main(). Otherwise a driver's function and its inputs.
  bool mergeStreams;
  bool wholeRun;  // Keep what is printed before main(), and end as a program does.
  bool traceThrows;
  bool traceMarks;
  uint32_t edit;               // Which of the combined edits static initialisers run, or 0.
  uint32_t keptBytes;          // Of each stream, for each case.
  uint32_t sleepMilliseconds;  // What a case may ask for.
  uint32_t casesEnd;
  uint32_t answersEnd;   // The harness moves it after each case,
  uint32_t answersFull;  // and takes no further case once it is past this.
};

// Followed by its parts.
struct Answer {
  enum Part { kText, kStdout, kStderr, kStack, kParts };
  uint32_t sizes[kParts];
  uint8_t threw;  // The text is then "TYPE: what()".
  uint8_t readInput;
};

// A packet on the socket.
struct Event {
  enum Kind : uint32_t { kReady, kEnded, kCannotFork };
  Kind kind;
  int32_t waitStatus;
};

}  // namespace fenkit::protocol
