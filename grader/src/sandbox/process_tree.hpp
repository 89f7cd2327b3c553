#pragma once

#include <sys/types.h>

#include <set>
#include <vector>

namespace fenkit {

struct TreeUsage {
  std::vector<pid_t> members;
  size_t threads = 0;
  double cpuSeconds = 0;  // Also of children that have ended.
  size_t memoryBytes = 0;
  bool busy = false;  // Some member is running, or waits for a core or a disk.
  bool hasKilledMember = false;
  bool hasPausedMember = false;
};

// A session leader and all that descends from it, as /proc shows them.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t leader) : leader_(leader) {}

  TreeUsage measure();
  // Also kills members that have left the leader's process group.
  void killAll();

 private:
  pid_t leader_;
  std::set<pid_t> strangers_;  // Older than the leader, so not worth reading again.
};

}  // namespace fenkit
