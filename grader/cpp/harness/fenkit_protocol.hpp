// What the grader and the harness say to each other, one packet at a time, on a socket.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fenkit::protocol {

constexpr int kSocket = 3;
constexpr const char* kSwitch = "FENKIT_HARNESS";  // Without it in the environment, it stays idle.
constexpr size_t kMaxJobBytes = 160'000;
constexpr size_t kMaxAnswerBytes = 64'000;

// A job is one packet for one new process: a JobKind, 1 to send stderr to stdout or else 0, then
// its cases. A case is one byte that counts its words, then the words, each ended by a NUL.
enum JobKind : char {
  kCalls = 'c',    // The first word names a driver's function; the others are its inputs.
  kProgram = 'p',  // One case, whose words are the argv of main().
};

// Followed, in the same packet, by the answer.
struct Event {
  enum Kind : uint32_t { kReady, kAnswered, kEnded, kCannotFork };
  Kind kind;
  int32_t waitStatus;
  // Offsets in the files behind stdout and stderr: where judged output starts, and their ends.
  uint32_t judgedFrom[2];
  uint32_t end[2];
  uint32_t inputRead;
};

}  // namespace fenkit::protocol
