#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <random>

#include "bench.hpp"
#include "sandbox/process_tree.hpp"

namespace fenkit {
namespace {

constexpr int kMillisecondsBetweenLooks = 10;

double megabytesIn(pid_t process, const char* file, const Pattern& kilobytes) {
  const std::optional<Strings> found =
      kilobytes.search(tryReadFile(fmt::format("/proc/{}/{}", process, file)).value_or(""));
  return found ? std::stod((*found)[1]) / 1024 : 0;
}

void watchUntilItEnds(pid_t child, bool withDescendants, Measurement& peak) {
  static const Pattern highWater(R"(VmHWM:\s+(\d+))");
  // Proportional set sizes, so that pages that two compilers share count once.
  static const Pattern proportional(R"(Pss:\s+(\d+))");
  const Descriptor handle(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  if (!handle) {
    failWithErrno("watch a process");
  }
  ProcessTree tree(child);
  for (pollfd ended{handle.get(), POLLIN, 0}; poll(&ended, 1, kMillisecondsBetweenLooks) == 0;) {
    double all = 0;
    for (const pid_t member : withDescendants ? tree.measure().members : std::vector<pid_t>{}) {
      all += megabytesIn(member, "smaps_rollup", proportional);
    }
    peak.allMegabytes = std::max(peak.allMegabytes, all);
    peak.ownMegabytes = std::max(peak.ownMegabytes, megabytesIn(child, "status", highWater));
  }
}

Measurement measure(Strings command, bool withDescendants) {
  const TempFolder scratch;
  const fs::path log = scratch.path() / "output";
  std::vector<char*> arguments;
  for (std::string& word : command) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  errno = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (errno != 0) {
    failWithErrno("start " + command[0]);
  }
  Measurement result;
  watchUntilItEnds(child, withDescendants, result);
  int status = 0;
  waitpid(child, &status, 0);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  result.output = readFile(log);
  if (status != 0) {
    throw std::runtime_error(join(command, " ") + " failed:\n" + result.output);
  }
  return result;
}

}  // namespace

Measurement timed(const Strings& command) {
  return measure(command, false);
}

Measurement watched(const Strings& command) {
  return measure(command, true);
}

double baselineSeconds(const Assignment& assignment, const fs::path& work) {
  const TempFolder scratch;
  // A wrong solution fails at the compiler or at diff. One that never ends is stopped.
  return timed({"sh", "-c", R"(
      ${CXX:-g++} -std=c++17 -I"$1" -I"$2" "$1/ChessGameClient.cpp" "$2/ChessGame.cpp" \
        "$2/InvalidFenException.cpp" -lboost_regex -o "$3" || exit 0
      timeout 1 "$3" 2>&1 | head -c 100000 | diff - "$1/desired_output.txt" || [ $? = 1 ])",
                "baseline", assignment.home / "client", work, scratch.path() / "client"})
      .seconds;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void writeSubmission(const fs::path& folder, Files files, const Strings& changed) {
  static std::mt19937_64 random(std::random_device{}());
  for (const std::string& name : changed) {
    std::string& text = files[name];
    text.insert(name.ends_with(".hpp") ? text.rfind("#endif") : 0,
                fmt::format("[[gnu::used]] inline int helper{}() {{ return 1; }}\n", random()));
  }
  for (const auto& [name, text] : files) {
    writeFile(folder / name, text);
  }
}

}  // namespace fenkit
