#include "sandbox/process_tree.hpp"

#include <dirent.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <map>

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {
namespace {

struct ProcessStatus {
  char state;
  pid_t parent;
  pid_t session;
  long ticks;
  long threads;
  long startTick;
  long residentPages;
  long waitStatus;
};

std::optional<ProcessStatus> statusOf(pid_t pid) {
  const std::string line = tryReadFile("/proc/" + std::to_string(pid) + "/stat").value_or("");
  const size_t nameEnd = line.rfind(") ");
  if (nameEnd == std::string::npos) {
    return std::nullopt;
  }
  long field[53] = {};  // Numbered as in proc(5).
  char* rest = const_cast<char*>(line.c_str()) + nameEnd + 3;
  for (size_t i = 4; i < std::size(field); i++) {
    field[i] = std::strtol(rest, &rest, 10);
  }
  return ProcessStatus{line[nameEnd + 2],
                       static_cast<pid_t>(field[4]),
                       static_cast<pid_t>(field[6]),
                       field[14] + field[15] + field[16] + field[17],
                       field[20],
                       field[22],
                       field[24],
                       field[52]};
}

std::set<pid_t> allProcesses() {
  std::set<pid_t> pids;
  if (DIR* folder = opendir("/proc")) {
    while (const dirent* entry = readdir(folder)) {
      pids.insert(static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10)));
    }
    closedir(folder);
  }
  pids.erase(0);
  return pids;
}

}  // namespace

TreeUsage ProcessTree::measure() {
  const long leaderStart = statusOf(leader_).value_or(ProcessStatus{}).startTick;
  const std::set<pid_t> alive = allProcesses();
  std::erase_if(strangers_, [&](pid_t pid) { return !alive.contains(pid); });
  std::map<pid_t, ProcessStatus> candidates;
  for (const pid_t pid : alive) {
    const std::optional<ProcessStatus> status =
        strangers_.contains(pid) ? std::nullopt : statusOf(pid);
    if (status && status->startTick < leaderStart) {
      strangers_.insert(pid);
    } else if (status) {
      candidates[pid] = *status;
    }
  }

  TreeUsage usage;
  std::set<pid_t> members;
  for (size_t known = 1; known != members.size();) {
    known = members.size();
    for (const auto& [pid, status] : candidates) {
      if ((pid == leader_ || status.session == leader_ || members.contains(status.parent)) &&
          members.insert(pid).second) {
        usage.threads += static_cast<size_t>(status.threads);
        usage.cpuSeconds +=
            static_cast<double>(status.ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
        usage.memoryBytes += static_cast<size_t>(status.residentPages * sysconf(_SC_PAGESIZE));
        usage.busy = usage.busy || status.state == 'R' || status.state == 'D';
        usage.hasKilledMember |= status.state == 'Z' && status.waitStatus == SIGKILL;
        usage.hasPausedMember |= status.state == 'T' || status.state == 't';
      }
    }
  }
  usage.members.assign(members.begin(), members.end());
  return usage;
}

// All are stopped before any is killed, or an orphan could fork its way out of the tree.
void ProcessTree::killAll() {
  std::set<pid_t> stopped;
  for (size_t known = 1; known != stopped.size();) {
    known = stopped.size();
    for (const pid_t pid : measure().members) {
      kill(pid, SIGSTOP);
      stopped.insert(pid);
    }
  }
  for (const pid_t pid : stopped) {
    kill(pid, SIGKILL);
  }
}

}  // namespace fenkit
