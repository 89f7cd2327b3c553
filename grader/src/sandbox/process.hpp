// A sandboxed process, and the watchdog that holds it to its limits.
#pragma once

#include <chrono>
#include <optional>

#include "sandbox/launch.hpp"
#include "sandbox/process_tree.hpp"

namespace fenkit {

// Time spent waiting for a core counts towards nothing, so a busy machine changes no result.
struct Limits {
  double cpuSeconds;
  double idleSeconds;  // With every process asleep or blocked.
  size_t memoryBytes;
  size_t fileBytes;  // For each file; four times as much for all of them.
};

// For the compiler and its kin. The heaviest honest file takes about half of this memory.
constexpr Limits kToolLimits{30, 5, size_t{700} << 20, size_t{256} << 20};

enum class Breach { None, Cpu, Idle, Memory, Processes, Files, Output };

class Process {
 public:
  Process(const Workspace& workspace, Launch what, const Limits& limits);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, and all that it started.
  ~Process();

  // Waits until `descriptor` can be read, or until a limit is passed.
  Breach waitToRead(int descriptor);
  // Gives it a fresh allowance of time. Returns the seconds that it used of the last one.
  double restartClock();
  // Nothing if a signal ended it.
  std::optional<int> waitForExitCode();

 private:
  using Clock = std::chrono::steady_clock;
  Breach inspect();

  const Workspace& workspace_;
  Limits limits_;
  pid_t pid_;
  ProcessTree tree_;
  Clock::time_point nextInspection_;
  size_t inspections_ = 0;
  double cpuAtStart_ = 0;
  double cpuNow_ = 0;
  double idleSeconds_ = 0;
  bool breached_ = false;
};

struct Completed {
  Breach breach = Breach::None;
  std::optional<int> exitCode;
  std::string output;  // stdout and stderr together.

  bool succeeded() const { return exitCode == 0; }
};

Completed runToEnd(const Workspace& workspace, const Strings& command, const Limits& limits,
                   const Strings& environment = {});

}  // namespace fenkit
