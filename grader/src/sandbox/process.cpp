#include "sandbox/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

// Ready to run all this while, and still within its CPU limit: the machine is at fault.
constexpr double kStarvedSeconds = 600;
constexpr size_t kMaxToolOutput = size_t{2} << 20;
constexpr size_t kMaxScratchFiles = 1000;

// Files that the grader put there count too, which the allowance covers.
bool holdsTooMuch(const fs::path& folder, size_t allowance) {
  size_t files = 0;
  size_t bytes = 0;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    std::error_code gone;
    const uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
    bytes += gone ? 0 : size;
    if (++files > kMaxScratchFiles || bytes > allowance) {
      return true;
    }
  }
  return false;
}

pid_t launchWithin(const Workspace& workspace, Launch& what, const Limits& limits) {
  throwIfInterrupted();
  what.fileBytes = limits.fileBytes;
  what.cpuSeconds = std::max(what.cpuSeconds, 2 * limits.cpuSeconds);
  return launch(workspace, what);
}

}  // namespace

Process::Process(const Workspace& workspace, Launch what, const Limits& limits)
    : workspace_(workspace),
      limits_(limits),
      pid_(launchWithin(workspace, what, limits)),
      tree_(pid_),
      nextInspection_(Clock::now() + limits_.betweenLooks) {}

Process::~Process() {
  if (pid_ < 0) {
    return;
  }
  // In bubblewrap the group holds the namespace's first process, whose death ends all the others.
  if (breached_ || !workspace_.sandbox().isolates()) {
    tree_.killAll();
  }
  kill(-pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

Breach Process::waitToRead(int descriptor, const std::function<size_t()>& progress) {
  while (true) {
    throwIfInterrupted();
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(nextInspection_ - Clock::now());
    pollfd wanted{descriptor, POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(std::max<int64_t>(left.count(), 0))) > 0 &&
        left.count() > 0) {
      return Breach::None;
    }
    if (Clock::now() >= nextInspection_) {
      const Breach breach = inspect(progress ? progress() : 0);
      nextInspection_ = Clock::now() + limits_.betweenLooks;
      if (breach != Breach::None) {
        breached_ = true;
        return breach;
      }
    }
  }
}

Breach Process::inspect(size_t progress) {
  const double interval = std::chrono::duration<double>(limits_.betweenLooks).count();
  const TreeUsage usage = tree_.measure();
  const bool isFirst = inspections_++ == 0;
  const double idle = !usage.busy && usage.cpuSeconds == cpuNow_ ? interval : 0;
  const double used = isFirst ? 0 : std::max(usage.cpuSeconds - cpuNow_, 0.0) + idle;
  secondsUsed_ += used;
  cpuNow_ = usage.cpuSeconds;
  peakMemoryBytes_ = std::max(peakMemoryBytes_, usage.memoryBytes);
  idleSinceProgress_ += idle;
  if (std::exchange(progress_, progress) != progress || isFirst) {
    cpuAtProgress_ = cpuNow_;
    idleSinceProgress_ = 0;
  }
  if (usage.threads > kMaxThreads) {
    return Breach::Processes;
  }
  if (usage.memoryBytes > limits_.memoryBytes) {
    return Breach::Memory;
  }
  if (cpuNow_ - cpuAtProgress_ > limits_.cpuSeconds) {
    return Breach::Cpu;
  }
  // The seccomp filter lets no submission pause itself.
  if (usage.hasPausedMember && idleSinceProgress_ > limits_.idleSeconds) {
    breached_ = true;
    throw GraderFault("Something on this machine paused the compiler or a program. Try again.");
  }
  if (idleSinceProgress_ > limits_.idleSeconds) {
    return Breach::Idle;
  }
  if (secondsUsed_ > totalSeconds_) {
    return Breach::TotalTime;
  }
  if (holdsTooMuch(workspace_.path(), 4 * limits_.fileBytes + (size_t{32} << 20))) {
    return Breach::Files;
  }
  if (static_cast<double>(inspections_) * interval > kStarvedSeconds) {
    throw GraderFault("This machine is too busy to run anything. Try again later.");
  }
  return Breach::None;
}

void Process::restartClock(double totalSeconds) {
  inspections_ = 0;
  secondsUsed_ = 0;
  totalSeconds_ = totalSeconds;
  nextInspection_ = Clock::now() + limits_.betweenLooks;
}

int Process::waitForExitCode() {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0)) < 0) {
    failWithErrno("learn how a process ended");
  }
  kill(-std::exchange(pid_, -1), SIGKILL);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::optional<int> Process::exitCodeSoon() {
  for (siginfo_t ending{};
       waitid(P_PID, static_cast<id_t>(pid_), &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
       ending.si_pid == 0;) {
    throwIfInterrupted();
    std::this_thread::sleep_for(limits_.betweenLooks);
    if (inspect(progress_) != Breach::None) {
      breached_ = true;
      return std::nullopt;
    }
  }
  return waitForExitCode();
}

Completed runToEnd(const Workspace& workspace, const Strings& command, const Limits& limits,
                   const Strings& environment) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    failWithErrno("make a pipe");
  }
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  Process process(workspace, {command, environment, {nothing.get(), ends[1], ends[1]}}, limits);
  writer = Descriptor();

  Completed result;
  while ((result.breach = process.waitToRead(reader.get())) == Breach::None) {
    char block[65536];
    const ssize_t count = TEMP_FAILURE_RETRY(read(reader.get(), block, sizeof block));
    if (count <= 0) {
      result.exitCode = process.waitForExitCode();
      break;
    }
    result.output.append(block, static_cast<size_t>(count));
    if (result.output.size() > kMaxToolOutput) {
      result.breach = Breach::Output;
      break;
    }
  }
  result.usage = process.usage();
  return result;
}

}  // namespace fenkit
