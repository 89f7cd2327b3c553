#pragma once

#include <sys/types.h>

#include <vector>

#include "sandbox/workspace.hpp"

namespace fenkit {

constexpr size_t kMaxThreads = 48;  // Processes count too.

struct Launch {
  Strings command;
  Strings environment;           // NAME=value. Nothing is inherited.
  std::vector<int> descriptors;  // They become 0, 1, 2 and so on.
  size_t fileBytes = 0;
  double cpuSeconds = 0;  // The kernel's backstop for each process, should the grader be killed.
};

// Starts a command in the workspace's sandbox, as the leader of a new session. It is killed when
// the calling thread ends.
pid_t launch(const Workspace& workspace, const Launch& what);

// Replaces this process with one of the kit's own programs. Returns only by throwing.
[[noreturn]] void handOver(const Strings& command);

}  // namespace fenkit
