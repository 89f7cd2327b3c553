#include "sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

#include "sandbox/process.hpp"
#include "sandbox/syscall_filter.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr time_t kSecondsBetweenTrials = 120;

std::vector<fs::path> existingSecrets(const SandboxPolicy& policy) {
  std::vector<fs::path> secrets;
  for (const fs::path& secret : policy.secrets) {
    std::error_code error;
    const fs::path real = fs::canonical(secret, error);
    if (!error) {
      secrets.push_back(real);
    }
  }
  std::sort(secrets.begin(), secrets.end());
  return secrets;
}

// The system's programs and libraries, read-only, with every secret among them covered up.
Strings systemMounts(const SandboxPolicy& policy, const fs::path& scratch) {
  Strings mounts;
  std::vector<fs::path> visible;
  std::vector<fs::path> wanted = {
      "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  append(wanted, policy.toolchain);
  // bubblewrap would make the folders above these private, and so shut another user out.
  for (const fs::path& path : policy.toolchain) {
    fs::path above = "/";
    for (const fs::path& part : path.parent_path().relative_path()) {
      append(mounts, {"--perms", "0755", "--dir", above /= part});
    }
  }
  for (const fs::path& path : wanted) {
    if (fs::is_symlink(path) && path.parent_path() == "/") {
      append(mounts, {"--symlink", fs::read_symlink(path), path});
    } else if (fs::exists(path)) {
      append(mounts, {"--ro-bind", path, path});
      visible.push_back(path);
    }
  }
  std::vector<fs::path> secrets = existingSecrets(policy);
  secrets.push_back(fs::canonical(scratch));
  std::vector<fs::path> covered;
  for (const fs::path& secret : secrets) {
    const auto holdsSecret = [&](const fs::path& folder) { return isWithin(secret, folder); };
    if (std::ranges::any_of(visible, holdsSecret) && std::ranges::none_of(covered, holdsSecret)) {
      append(mounts, fs::is_directory(secret) ? Strings{"--tmpfs", secret, "--remount-ro", secret}
                                              : Strings{"--ro-bind", "/dev/null", secret});
      covered.push_back(secret);
    }
  }
  return mounts;
}

bool othersCanReach(const fs::path& path) {
  const auto allows = [](const fs::path& place, fs::perms wanted) {
    return (fs::status(place).permissions() & wanted) != fs::perms::none;
  };
  for (fs::path above = path; above != above.root_path();) {
    above = above.parent_path();
    if (!allows(above, fs::perms::others_exec)) {
      return false;
    }
  }
  return allows(path, fs::perms::others_all);
}

// Under such a limit a right program would fail, and look like a wrong one.
void requireNoTightLimits() {
  const std::tuple<int, rlim_t, const char*> needs[] = {
      {RLIMIT_FSIZE, rlim_t{128} << 20U, "file size (ulimit -f)"},
      {RLIMIT_CPU, 120, "CPU time (ulimit -t)"},
      {RLIMIT_AS, rlim_t{1} << 45U, "virtual memory (ulimit -v)"},
      {RLIMIT_DATA, rlim_t{1} << 45U, "data size (ulimit -d)"},
      {RLIMIT_STACK, rlim_t{1} << 20U, "stack size (ulimit -s)"}};
  for (const auto& [resource, least, name] : needs) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < least) {
      throw GraderFault(fmt::format(
          "This machine's limit on {} is too low to build and run programs. Lift it.", name));
    }
  }
}

}  // namespace

std::optional<fs::path> findProgram(const std::string& name) {
  const Strings folders =
      contains(name, "/") ? Strings{"."} : split(environment("PATH").value_or("/usr/bin"), ':');
  for (const std::string& folder : folders) {
    const fs::path path = fs::absolute(fs::path(folder) / name).lexically_normal();
    if (access(path.c_str(), X_OK) == 0 && !fs::is_directory(path)) {
      return path;
    }
  }
  return std::nullopt;
}

Sandbox::Sandbox(const SandboxPolicy& policy) {
  const Stopwatch stopwatch("sandbox");
  requireNoTightLimits();
  if (policy.isolation == Isolation::Off) {
    return;
  }
  if (policy.isolation == Isolation::Required) {
    syscallFilter_ = compileSyscallFilter();
  }
  const std::optional<std::string> noBubblewrap = tryBubblewrap(policy);
  if (!noBubblewrap) {
    return;
  }
  if (policy.isolation == Isolation::IfPossible) {
    tier_ = Tier::LimitsOnly;
    switchesUser_ = false;
    return;
  }
  std::string problem = *noBubblewrap;
  if (geteuid() == 0) {
    const std::optional<std::string> noUser = tryUnprivilegedUser(policy);
    if (!noUser) {
      return;
    }
    problem += "\n" + *noUser;
  }
  throw GraderFault(
      "There is no sandbox to run submissions in.\n" + problem +
      (policy.canBeWaived ? "\nTo grade code that you trust without one, add --no-sandbox." : ""));
}

std::optional<std::string> Sandbox::tryBubblewrap(const SandboxPolicy& policy) {
  const std::optional<fs::path> bubblewrap = findProgram("bwrap");
  if (!bubblewrap) {
    return "bubblewrap is not installed. Install it: sudo apt-get install bubblewrap";
  }
  tier_ = Tier::Bubblewrap;
  std::ranges::copy_if(
      policy.toolchain, std::back_inserter(mountsInTmp_),
      [](const fs::path& path) { return isWithin(path, "/tmp") && fs::exists(path); });
  Strings common = {*bubblewrap,     "--die-with-parent", "--unshare-pid",
                    "--unshare-net", "--unshare-ipc",     "--unshare-uts"};
  append(common, systemMounts(policy, scratch()));
  append(common, {"--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--cap-drop", "ALL"});

  // Root would ignore the limit on processes, even in a user namespace, so it becomes another user.
  if (geteuid() == 0) {
    switchesUser_ = true;
    bubblewrapCommand_ = common;
    append(bubblewrapCommand_, {"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});
    if (!tryUnlessTriedLately(policy.cache)) {
      return std::nullopt;
    }
  }
  switchesUser_ = false;
  bubblewrapCommand_ = common;
  append(bubblewrapCommand_, {"--unshare-user", "--uid", "65534", "--gid", "65534"});
  const std::optional<std::string> problem = tryUnlessTriedLately(policy.cache);
  if (!problem) {
    return std::nullopt;
  }
  return fmt::format(
      "bubblewrap does not work here ({0}).\nOn Ubuntu 24.04, AppArmor blocks the user namespaces "
      "that it needs. This profile allows them for bubblewrap alone:\n"
      "  sudo apt-get install apparmor-profiles\n"
      "  sudo install -m 644 /usr/share/apparmor/extra-profiles/{1} /etc/apparmor.d/\n"
      "  sudo apparmor_parser --replace /etc/apparmor.d/{1}",
      *problem, "bwrap-userns-restrict");
}

std::optional<std::string> Sandbox::tryUnprivilegedUser(const SandboxPolicy& policy) {
  Strings open;
  for (const fs::path& secret : existingSecrets(policy)) {
    if (othersCanReach(secret)) {
      addOnce(open, "'" + replaceAll(secret.string(), "'", "'\\''") + "'");
    }
  }
  if (!open.empty()) {
    return "As root, fenkit can use an unprivileged user instead, once other users are shut out "
           "of what is secret: chmod o-rwx " +
           join(open, " ");
  }
  tier_ = Tier::UnprivilegedUser;
  switchesUser_ = true;
  const std::optional<std::string> problem = tryToStart();
  if (!problem) {
    return std::nullopt;
  }
  return "Nor does an unprivileged user with a seccomp filter (" + *problem + ").";
}

// If bubblewrap breaks meanwhile, nothing starts, and that is a grader fault.
std::optional<std::string> Sandbox::tryUnlessTriedLately(const Cache* cache) const {
  std::error_code unknown;
  const std::string key = hashOfParts({"sandbox", join(bubblewrapCommand_, " "), syscallFilter_,
                                       fs::read_symlink("/proc/self/ns/mnt", unknown),
                                       fs::read_symlink("/proc/self/ns/user", unknown)});
  const std::string period = std::to_string(std::time(nullptr) / kSecondsBetweenTrials);
  if (cache != nullptr && cache->load(key) == period) {
    return std::nullopt;
  }
  std::optional<std::string> problem = tryToStart();
  if (cache != nullptr && !problem) {
    cache->store(key, period);
  }
  return problem;
}

std::optional<std::string> Sandbox::tryToStart() const {
  try {
    const Workspace workspace(*this);
    const Completed trial = runToEnd(workspace, {"/bin/true"}, kToolLimits);
    return trial.succeeded() ? std::nullopt : std::optional(trim(trial.output));
  } catch (const GraderFault& fault) {
    return fault.what();
  }
}

}  // namespace fenkit
