#include "sandbox/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <mutex>

namespace fenkit {
namespace {

// Neither Debian nor systemd hands these out, and they exist in a container with 65,536 ids.
constexpr uid_t kFirstSandboxUser = 60600;
constexpr uid_t kSandboxUsers = 500;

// With no mounts of its own, a process can also write where everyone may.
const char* const kCommonFolders[] = {"/tmp", "/var/tmp", "/dev/shm", "/run/lock"};

std::vector<fs::path> strayFilesOf(uid_t firstUser, uid_t lastUser) {
  std::vector<fs::path> strays;
  for (const char* folder : kCommonFolders) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
      struct stat status {};
      if (lstat(entry->path().c_str(), &status) == 0 && status.st_uid >= firstUser &&
          status.st_uid <= lastUser) {
        strays.push_back(entry->path());
      }
    }
  }
  return strays;
}

// Nothing while any workspace has a file there.
std::optional<std::vector<fs::file_time_type>> timesOfCommonFolders() {
  std::vector<fs::file_time_type> times;
  for (const char* folder : kCommonFolders) {
    std::error_code missing;
    times.push_back(fs::last_write_time(folder, missing));
  }
  const bool areClean = strayFilesOf(kFirstSandboxUser, kFirstSandboxUser + kSandboxUsers).empty();
  return areClean ? std::optional(times) : std::nullopt;
}

}  // namespace

void runUndisturbed(const Sandbox& sandbox, const std::function<void(bool alone)>& work) {
  if (sandbox.tier() != Tier::UnprivilegedUser) {
    return work(false);
  }
  static std::shared_mutex commonFolders;
  std::shared_lock together(commonFolders);
  if (const auto before = timesOfCommonFolders()) {
    work(false);
    if (timesOfCommonFolders() == before) {
      return;
    }
  }
  together.unlock();
  const std::unique_lock alone(commonFolders);
  work(true);
}

Workspace::Workspace(const Sandbox& sandbox) : sandbox_(sandbox), folder_(sandbox.scratch(), "w") {
  if (sandbox.switchesUser()) {
    reserveUser();
  }
  // bubblewrap would make these itself, and so change the state().
  for (const fs::path& mount : sandbox.mountsInTmp()) {
    const fs::path name = mount.lexically_relative("/tmp");
    add(fs::is_directory(mount) ? name / ".keep" : name, "");
  }
}

Workspace::~Workspace() {
  std::error_code ignored;
  for (const fs::path& stray : strayFiles()) {
    fs::remove_all(stray, ignored);
  }
}

std::vector<fs::path> Workspace::strayFiles() const {
  return sandbox_.tier() == Tier::UnprivilegedUser && user_ ? strayFilesOf(*user_, *user_)
                                                            : std::vector<fs::path>();
}

std::string Workspace::state() const {
  std::vector<fs::path> paths = strayFiles();
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path(), error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    paths.push_back(entry->path());
  }
  // A file that came and went, as when GoogleTest captures output, changes only the folder's times.
  struct stat folder {};
  lstat(path().c_str(), &folder);
  const bool timesWereSet = folder.st_mtim.tv_nsec != folder.st_ctim.tv_nsec ||
                            folder.st_mtim.tv_sec != folder.st_ctim.tv_sec;
  std::string state =
      fmt::format("{} {} {}", folder.st_mode, timesWereSet, llistxattr(path().c_str(), nullptr, 0));
  for (const fs::path& each : paths) {
    struct stat status {};
    lstat(each.c_str(), &status);
    state += each.string() + fmt::format(" {} {}", status.st_ctim.tv_nsec, status.st_mtim.tv_sec);
  }
  return state;
}

// The name of an abstract socket is a machine-wide lock that no crash can leave behind.
void Workspace::reserveUser() {
  static std::atomic<uid_t> turn{static_cast<uid_t>(getpid()) * 37};
  userReservation_ = Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  for (uid_t tried = 0; tried < kSandboxUsers && !user_; tried++) {
    const uid_t candidate = kFirstSandboxUser + turn++ % kSandboxUsers;
    sockaddr_un name{};
    name.sun_family = AF_UNIX;
    std::snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "fenkit-user-%u", candidate);
    if (bind(userReservation_.get(), reinterpret_cast<sockaddr*>(&name), sizeof name) == 0) {
      user_ = candidate;
    }
  }
  // The group stays root's, so that bubblewrap can enter after it has dropped its powers.
  if (!user_ || chown(path().c_str(), *user_, 0) != 0 || chmod(path().c_str(), 0750) != 0) {
    failWithErrno("give a scratch folder to an unprivileged user");
  }
}

void Workspace::add(const std::string& name, std::string_view bytes, bool executable) const {
  std::unique_lock noForks(forkLock(), std::defer_lock);
  if (executable) {
    noForks.lock();
  }
  const fs::path file = path() / fs::path(name).lexically_normal();
  writeFile(file, bytes);
  chmod(file.c_str(), executable ? 0755 : 0644);
  for (fs::path folder = file.parent_path(); folder != path(); folder = folder.parent_path()) {
    chmod(folder.c_str(), 0755);
  }
}

void Workspace::addData(const Files& files) const {
  for (const auto& [name, bytes] : files) {
    add(name, bytes);
    // An old time makes a change show, however coarse the file system's clock is.
    const timespec longAgo[2] = {};
    utimensat(AT_FDCWD, (path() / name).c_str(), longAgo, 0);
    for (fs::path each = name; user_ && !each.empty(); each = each.parent_path()) {
      if (chown((path() / each).c_str(), *user_, 0) != 0) {
        failWithErrno("give " + name + " to an unprivileged user");
      }
    }
  }
}

void Workspace::add(const Files& files) const {
  for (const auto& [name, bytes] : files) {
    add(name, bytes);
  }
}

void Workspace::share(const std::string& name, const fs::path& folder) {
  if (fs::is_symlink(path() / name)) {
    return;  // Two programs need it.
  }
  Share share{folder, folder, Descriptor()};
  if (sandbox_.tier() == Tier::Bubblewrap) {
    share.seenAs = "/shared/" + name;
  } else if (sandbox_.tier() == Tier::UnprivilegedUser) {
    // An open folder can be used by one who may not pass through the folders above it.
    share.handle = Descriptor(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    share.seenAs = "/proc/self/fd/" + std::to_string(kFirstShareDescriptor + shares_.size());
    if (!share.handle) {
      failWithErrno("open " + folder.string());
    }
  }
  if (symlink(share.seenAs.c_str(), (path() / name).c_str()) != 0) {
    failWithErrno("make a link in " + path().string());
  }
  shares_.push_back(std::move(share));
}

std::shared_mutex& Workspace::forkLock() {
  static std::shared_mutex lock;
  return lock;
}

}  // namespace fenkit
