#include "support/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

constexpr size_t kUsualCacheMegabytes = 2048;
constexpr size_t kShards = 256;  // Each has its share of the size, so a store scans few files.

bool makePrivateFolder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  struct stat status {};
  return stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() &&
         ((status.st_mode & 0777U) == 0700 || chmod(folder.c_str(), 0700) == 0) &&
         access(folder.c_str(), W_OK) == 0;
}

void markAsUsed(const fs::path& path) {
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

// Removes the least recently used files or folders in `parent` until the rest fit.
void trimFolder(const fs::path& parent, size_t maxBytes) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newestFirst;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(parent, error)) {
    newestFirst.emplace(entry.last_write_time(error), entry.path());
  }
  size_t total = 0;
  const auto count = [&](const fs::path& file) {
    struct stat status {};
    total += stat(file.c_str(), &status) == 0 ? static_cast<size_t>(status.st_size) : 0;
  };
  for (const auto& [time, path] : newestFirst) {
    const size_t before = total;
    count(path);
    for (const auto& inner : fs::directory_iterator(path, error)) {
      count(inner.path());
    }
    if (total > maxBytes) {
      fs::remove_all(path, error);
      total = before;  // One that is too large must not take the smaller ones with it.
    }
  }
}

// Changes with any write to the file, so that a large one need not be hashed at every start.
std::string stampOf(const fs::path& file) {
  struct stat status {};
  stat(file.c_str(), &status);
  return fmt::format(" {} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

bool isWhole(const fs::path& file) {
  const fs::path sealPath = file.parent_path() / "seal";
  const std::string seal = tryReadFile(sealPath).value_or("");
  const std::string hash = seal.substr(0, kHashSize);
  if (seal == hash + stampOf(file)) {
    return true;
  }
  if (hash != hashOfFileAt(file)) {
    return false;
  }
  writeFileAtomically(sealPath, hash + stampOf(file));  // It was only copied or moved.
  return true;
}

Descriptor lockFolder(const fs::path& folder) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  while (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throwIfInterrupted();
    usleep(20'000);
  }
  return lock;
}

}  // namespace

std::optional<fs::path> usualCacheFolder() {
  if (const std::optional<std::string> caches = environment("XDG_CACHE_HOME")) {
    return fs::absolute(*caches) / "fenkit";
  }
  if (const std::optional<std::string> home = environment("HOME")) {
    return fs::absolute(*home) / ".cache" / "fenkit";
  }
  return std::nullopt;
}

Cache::Cache(const std::optional<fs::path>& folder) {
  const size_t chosen =
      std::strtoul(environment("FENKIT_CACHE_MB").value_or("0").c_str(), nullptr, 10);
  maxBytes_ = (chosen > 0 ? chosen : kUsualCacheMegabytes) << 20U;
  if (folder && makePrivateFolder(*folder)) {
    folder_ = *folder;
    return;
  }
  if (folder) {
    std::fprintf(stderr, "fenkit: cannot keep a cache in %s, so this will be slow.\n",
                 folder->c_str());
  }
  temporary_ = std::make_unique<TempFolder>();
  folder_ = temporary_->path();
}

Cache::~Cache() {
  try {
    trimFolder(folder_ / "tools", maxBytes_ / 4 * 3);
    // Each store keeps its own shard in bounds, unless the bound has changed.
    if (tryReadFile(folder_ / "bound") != std::to_string(maxBytes_)) {
      std::error_code none;
      for (const auto& shard : fs::directory_iterator(folder_ / "entries", none)) {
        trimFolder(shard, maxBytes_ / 4 / kShards);
      }
      writeFileAtomically(folder_ / "bound", std::to_string(maxBytes_));
    }
  } catch (const std::exception&) {
    return;  // The next run tries again.
  }
}

fs::path Cache::entryPath(const std::string& key) const {
  return folder_ / "entries" / key.substr(0, 2) / key;
}

std::optional<std::string> Cache::load(const std::string& key) const {
  std::optional<std::string> bytes = unsealed(key, tryReadFile(entryPath(key)).value_or(""));
  if (bytes) {
    markAsUsed(entryPath(key));
  }
  return bytes;
}

void Cache::store(const std::string& key, std::string_view bytes) const {
  try {
    makePrivateFolder(folder_);
    writeFileAtomically(entryPath(key), sealed(key, bytes));
    trimFolder(entryPath(key).parent_path(), maxBytes_ / 4 / kShards);
  } catch (const std::exception&) {
    return;  // A full cache costs time, not a grade.
  }
}

std::optional<fs::path> Cache::tool(const std::string& key, const std::string& name,
                                    const std::function<bool(const fs::path&)>& make) const {
  const fs::path folder = folder_ / "tools" / key;
  const fs::path file = folder / name;
  if (!isWhole(file)) {
    std::error_code error;
    makePrivateFolder(folder_);
    fs::create_directories(folder, error);
    const Descriptor lock = lockFolder(folder);
    if (!isWhole(file)) {
      const fs::path draft = folder / "draft";
      fs::remove(draft, error);
      if (!make(draft)) {
        return std::nullopt;
      }
      chmod(folder.c_str(), 0755);
      chmod(draft.c_str(), 0644);
      fs::rename(draft, file);
      writeFileAtomically(folder / "seal", hashOfFileAt(file) + stampOf(file));
    }
  }
  markAsUsed(folder);
  return folder;
}

}  // namespace fenkit
