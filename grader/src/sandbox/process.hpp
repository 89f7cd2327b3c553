// A sandboxed process, and the watchdog that holds it to its limits.
#pragma once

#include <chrono>
#include <functional>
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
  // A look costs a millisecond. A student's loop takes memory faster than a compiler does.
  std::chrono::milliseconds betweenLooks{30};
};

// For the compiler and its kin. The heaviest honest file takes about half of this memory.
constexpr Limits kToolLimits{30, 5, size_t{700} << 20, size_t{256} << 20,
                             std::chrono::milliseconds(120)};

// For the kit's own sources, which are the largest that it compiles.
constexpr Limits kKitLimits{300, 30, size_t{2048} << 20, size_t{1024} << 20};

struct Usage {
  double cpuSeconds = 0;
  size_t memoryBytes = 0;  // At the peak.
};

enum class Breach { None, Cpu, Idle, TotalTime, Memory, Processes, Files, Output };

class Process {
 public:
  Process(const Workspace& workspace, Launch what, const Limits& limits);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, and all that it started.
  ~Process();

  // Waits until `descriptor` can be read, or until a limit is passed. Each time that `progress`
  // changes, the limits on CPU and idle time start afresh. Throws a GraderFault if the process
  // was paused from outside for that long.
  Breach waitToRead(int descriptor, const std::function<size_t()>& progress = nullptr);
  // From here on, it may use `totalSeconds` of CPU and idle time, whatever its progress.
  void restartClock(double totalSeconds);
  double secondsUsed() const { return secondsUsed_; }
  Usage usage() const { return {cpuNow_, peakMemoryBytes_}; }

  // As a shell gives it: 128 more than the signal, if one ended it.
  int waitForExitCode();
  // For one that has closed its files. Nothing if it goes on living, and then passes a limit.
  std::optional<int> exitCodeSoon();
  // Is one of its processes a zombie that SIGKILL made?
  bool hasKilledMember() { return tree_.measure().hasKilledMember; }

 private:
  using Clock = std::chrono::steady_clock;
  Breach inspect(size_t progress);

  const Workspace& workspace_;
  Limits limits_;
  pid_t pid_;
  ProcessTree tree_;
  Clock::time_point nextInspection_;
  size_t inspections_ = 0;
  size_t progress_ = 0;
  size_t peakMemoryBytes_ = 0;
  double cpuNow_ = 0;
  double cpuAtProgress_ = 0;
  double idleSinceProgress_ = 0;
  double secondsUsed_ = 0;
  double totalSeconds_ = 1e9;
  bool breached_ = false;
};

struct Completed {
  Breach breach = Breach::None;
  int exitCode = -1;   // Unless it was stopped for a breach.
  std::string output;  // stdout and stderr together.
  Usage usage = {};

  bool succeeded() const { return exitCode == 0; }
};

Completed runToEnd(const Workspace& workspace, const Strings& command, const Limits& limits,
                   const Strings& environment = {});

}  // namespace fenkit
