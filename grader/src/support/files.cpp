#include "support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "support/errors.hpp"

namespace fenkit {
namespace {

void makeParentFolders(const fs::path& path) {
  std::error_code ignored;  // Opening the file reports the cause.
  fs::create_directories(path.parent_path(), ignored);
}

// A submission may have taken away its own folders' permissions.
void unlockFolders(const fs::path& folder) {
  std::error_code error;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, error);
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (fs::is_directory(entry.symlink_status(error))) {
      unlockFolders(entry.path());
    }
  }
}

void removeFolder(const fs::path& folder) {
  std::error_code error;
  fs::remove_all(folder, error);
  if (error) {
    unlockFolders(folder);
    fs::remove_all(folder, error);
  }
}

Descriptor openFolder(const fs::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// The process in its name must be gone. The lock speaks for one in another container.
fs::path sweptTemporaryFolder() {
  fs::path parent = environment("TMPDIR").value_or("/tmp");
  [[maybe_unused]] static const bool swept = [&] {
    std::error_code error;
    for (fs::directory_iterator entry(parent, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
      const std::string name = entry->path().filename();
      char* rest = nullptr;
      const long owner = name.starts_with("fenkit-run-") ? std::strtol(&name[11], &rest, 10) : 0;
      if (owner <= 0 || *rest != '-' || kill(static_cast<pid_t>(owner), 0) == 0) {
        continue;
      }
      const Descriptor folder = openFolder(entry->path());
      struct stat status {};
      if (fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
          flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
        removeFolder(entry->path());
      }
    }
    return true;
  }();
  return parent;
}

}  // namespace

std::vector<std::string> namesOf(const Files& files) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files) {
    names.push_back(name);
  }
  return names;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

void failWithErrno(const std::string& action) {
  throw GraderFault("Cannot " + action + ": " + std::generic_category().message(errno) + ".");
}

std::string readAll(const Descriptor& file) {
  std::string bytes;
  char block[65536];
  while (true) {
    const ssize_t count = pread(file.get(), block, sizeof block, static_cast<off_t>(bytes.size()));
    if (count == 0) {
      return bytes;
    }
    if (count > 0) {
      bytes.append(block, static_cast<size_t>(count));
    } else if (errno != EINTR) {
      failWithErrno("read a file");
    }
  }
}

void writeAll(const Descriptor& file, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      failWithErrno("write " + name);
    }
  }
}

std::optional<std::string> tryReadFile(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) {
    return std::nullopt;
  }
  try {
    return readAll(file);
  } catch (const GraderFault&) {
    return std::nullopt;
  }
}

std::string readFile(const fs::path& path) {
  std::optional<std::string> bytes = tryReadFile(path);
  if (!bytes) {
    failWithErrno("read " + path.string());
  }
  return std::move(*bytes);
}

void writeFile(const fs::path& path, std::string_view bytes) {
  makeParentFolders(path);
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) {
    failWithErrno("write " + path.string());
  }
  writeAll(file, bytes, path.string());
}

void copyFile(const fs::path& from, const fs::path& to) {
  const Descriptor source(open(from.c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor target(open(to.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  std::string block(size_t{2} << 20U, '\0');
  ssize_t count = -1;
  while (source && target && (count = read(source.get(), block.data(), block.size())) > 0) {
    writeAll(target, {block.data(), static_cast<size_t>(count)}, to.string());
  }
  if (count < 0) {
    failWithErrno("copy " + from.string() + " to " + to.string());
  }
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
  makeParentFolders(path);
  const fs::path draft = path.parent_path() / ("." + path.filename().string().substr(0, 200) + "." +
                                               std::to_string(gettid()) + ".part");
  try {
    const Descriptor file(
        open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!file) {
      failWithErrno("write " + path.string());
    }
    writeAll(file, bytes, path.string());
    if (rename(draft.c_str(), path.c_str()) != 0) {
      failWithErrno("write " + path.string());
    }
  } catch (const GraderFault&) {
    unlink(draft.c_str());
    throw;
  }
}

Files readFolder(const fs::path& folder) {
  Files files;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(folder, error)) {
    if (entry.is_regular_file()) {
      files[entry.path().lexically_relative(folder).string()] = readFile(entry.path());
    }
  }
  return files;
}

bool isWithin(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  return value;
}

TempFolder::TempFolder()
    : TempFolder(sweptTemporaryFolder(), "fenkit-run-" + std::to_string(getpid()) + "-") {
  inUse_ = openFolder(path_);
  flock(inUse_.get(), LOCK_SH);
}

TempFolder::TempFolder(const fs::path& parent, const std::string& prefix) {
  std::string name = (fs::absolute(parent) / (prefix + "XXXXXX")).string();
  if (mkdtemp(name.data()) == nullptr) {
    failWithErrno("make a folder in " + parent.string());
  }
  path_ = name;
}

TempFolder::~TempFolder() {
  removeFolder(path_);
}

}  // namespace fenkit
