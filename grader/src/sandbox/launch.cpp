#include "sandbox/launch.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace fenkit {
namespace {

// Above kMaxThreads, so that the watchdog sees the breach and can name it.
constexpr rlim_t kHardThreadLimit = 2 * kMaxThreads;
constexpr int kFilterDescriptor = 9;
constexpr int kFirstFreeDescriptor = 64;

std::vector<char*> pointersTo(const Strings& texts) {
  std::vector<char*> pointers;
  for (const std::string& text : texts) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

// From Linux 5.14 on, a user namespace counts its processes apart from its owner's.
bool countsProcessesByNamespace() {
  utsname system{};
  uname(&system);
  char* rest = nullptr;
  const long major = std::strtol(system.release, &rest, 10);
  return major * 1000 + std::strtol(rest + 1, nullptr, 10) >= 5014;
}

Strings wrappedCommand(const Workspace& workspace, const Strings& command) {
  if (workspace.sandbox().tier() != Tier::Bubblewrap) {
    return command;
  }
  Strings wrapped = workspace.sandbox().bubblewrapCommand();
  // GoogleTest captures output in /tmp, whatever $TMPDIR says. A compiler may be mounted inside it.
  wrapped.insert(wrapped.begin() + 1, {"--bind", workspace.path(), "/tmp"});
  append(wrapped, {"--bind", workspace.path(), "/scratch", "--chdir", "/scratch"});
  append(wrapped, {"--perms", "0755", "--dir", "/shared"});
  for (const Workspace::Share& share : workspace.shares()) {
    append(wrapped, {"--ro-bind", share.folder, share.seenAs});
  }
  if (!workspace.sandbox().syscallFilter().empty()) {
    append(wrapped, {"--seccomp", std::to_string(kFilterDescriptor)});
  }
  append(wrapped, {"--remount-ro", "/", "--"});
  if (workspace.user()) {
    const std::string id = std::to_string(*workspace.user());
    append(wrapped,
           {"setpriv", "--reuid", id, "--regid", id, "--clear-groups", "--inh-caps", "-all", "--"});
  } else if (countsProcessesByNamespace()) {
    append(wrapped, {"prlimit", "--nproc=" + std::to_string(kHardThreadLimit), "--"});
  }
  append(wrapped, command);
  return wrapped;
}

// Without a user of its own, the count includes all that this user runs.
rlim_t threadLimit(const Workspace& workspace) {
  struct sysinfo machine {};
  sysinfo(&machine);
  return workspace.user() ? kHardThreadLimit : machine.procs + 8 * kHardThreadLimit;
}

// Everything is worked out beforehand: the child borrows this program's memory.
struct ChildPlan {
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::vector<std::pair<int, int>> descriptors;  // From, to.
  std::vector<std::pair<__rlimit_resource_t, rlim_t>> limits;
  const char* folder = nullptr;
  std::optional<uid_t> user;
  sock_fprog filter{};
  pid_t parent = getpid();
  int failure = 0;  // The child's errno, if it could not start.
};

bool placeDescriptors(ChildPlan& plan) {
  for (auto& [from, to] : plan.descriptors) {
    from = fcntl(from, F_DUPFD_CLOEXEC, kFirstFreeDescriptor);
  }
  const unsigned closeOnExec = 4;  // CLOSE_RANGE_CLOEXEC, from Linux 5.11 on.
  if (syscall(SYS_close_range, 3, ~0U, closeOnExec) != 0) {
    for (int inherited = 3; inherited < 1024; inherited++) {
      fcntl(inherited, F_SETFD, FD_CLOEXEC);
    }
  }
  return std::ranges::all_of(plan.descriptors,
                             [](const auto& move) { return dup2(move.first, move.second) >= 0; });
}

// Returns only if it fails.
void becomeChild(ChildPlan& plan) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ, SIGCHLD}) {
    std::signal(number, SIG_DFL);
  }
  umask(022);
  personality(ADDR_NO_RANDOMIZE);  // So that even a stray pointer does the same each time.
  if (setsid() < 0 || chdir(plan.folder) != 0 || !placeDescriptors(plan)) {
    return;
  }
  for (const auto& [resource, wanted] : plan.limits) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(wanted, limit.rlim_max);
    // A compiler raises its own limit on the stack.
    limit.rlim_max = resource == RLIMIT_STACK ? limit.rlim_max : limit.rlim_cur;
    setrlimit(resource, &limit);
  }
  if (plan.user && (syscall(SYS_setgroups, 0, nullptr) != 0 ||
                    syscall(SYS_setgid, *plan.user) != 0 || syscall(SYS_setuid, *plan.user) != 0)) {
    return;
  }
  if (plan.filter.len > 0 && (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
                              prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &plan.filter) != 0)) {
    return;
  }
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == plan.parent) {
    execve(plan.arguments[0], plan.arguments.data(), plan.environment.data());
  }
}

// As posix_spawn() does it. After a fork(), every thread here would pay for each page it writes to.
pid_t startChild(ChildPlan& plan) {
  const auto child = [](void* given) {
    ChildPlan& own = *static_cast<ChildPlan*>(given);
    becomeChild(own);
    own.failure = errno != 0 ? errno : ECHILD;
    return 127;
  };
  alignas(16) char stack[64 << 10];
  return clone(child, std::end(stack), CLONE_VM | CLONE_VFORK | SIGCHLD, &plan);
}

}  // namespace

pid_t launch(const Workspace& workspace, const Launch& what) {
  const Strings command = wrappedCommand(workspace, what.command);
  Strings variables = {"PATH=/usr/bin:/bin:/usr/local/bin",
                       "LC_ALL=C",
                       "TMPDIR=.",
                       "HOME=.",
                       "TZ=UTC0",
                       "SOURCE_DATE_EPOCH=0"};
  append(variables, what.environment);

  ChildPlan plan;
  plan.arguments = pointersTo(command);
  plan.environment = pointersTo(variables);
  plan.folder = workspace.path().c_str();
  for (size_t i = 0; i < what.descriptors.size(); i++) {
    plan.descriptors.emplace_back(what.descriptors[i], i);
  }
  plan.limits = {{RLIMIT_CORE, 0},
                 {RLIMIT_CPU, static_cast<rlim_t>(what.cpuSeconds) + 1},
                 {RLIMIT_FSIZE, what.fileBytes},
                 {RLIMIT_NOFILE, 128},
                 {RLIMIT_STACK, 8 << 20},
                 {RLIMIT_NPROC, threadLimit(workspace)}};
  const std::string& filter = workspace.sandbox().syscallFilter();
  Descriptor filterFile;
  if (workspace.sandbox().tier() == Tier::Bubblewrap && !filter.empty()) {
    filterFile = Descriptor(memfd_create("filter", MFD_CLOEXEC));
    writeAll(filterFile, filter, "a file in memory");
    lseek(filterFile.get(), 0, SEEK_SET);
    plan.descriptors.emplace_back(filterFile.get(), kFilterDescriptor);
  } else if (workspace.sandbox().tier() == Tier::UnprivilegedUser) {
    for (size_t i = 0; i < workspace.shares().size(); i++) {
      plan.descriptors.emplace_back(workspace.shares()[i].handle.get(),
                                    Workspace::kFirstShareDescriptor + i);
    }
    plan.filter = {static_cast<unsigned short>(filter.size() / sizeof(sock_filter)),
                   reinterpret_cast<sock_filter*>(const_cast<char*>(filter.data()))};
    plan.user = workspace.user();
  }

  const std::shared_lock noProgramBeingWritten(Workspace::forkLock());
  const pid_t child = startChild(plan);
  if (child > 0 && plan.failure == 0) {
    return child;
  }
  if (child > 0) {
    waitpid(child, nullptr, 0);
    errno = plan.failure;
  }
  failWithErrno("start " + command[0]);
}

void handOver(const Strings& command) {
  execv(command[0].c_str(), pointersTo(command).data());
  failWithErrno("start " + command[0]);
}

}  // namespace fenkit
