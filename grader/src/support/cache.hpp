// Keeps what was built or worked out, under a key that covers everything that went into it.
// No sandbox sees the cache, apart from single tool folders, read-only.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "support/files.hpp"

namespace fenkit {

// $XDG_CACHE_HOME/fenkit, or ~/.cache/fenkit.
std::optional<fs::path> usualCacheFolder();

class Cache {
 public:
  // Without a folder, or with one that cannot be used, it lasts only as long as this object.
  // $FENKIT_CACHE_MB bounds its size: a quarter for entries, the rest for tools.
  explicit Cache(const std::optional<fs::path>& folder);
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  // Trims the tools, which are in use until then.
  ~Cache();

  // A damaged entry is a missing one, and an entry that cannot be written is not kept.
  std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, std::string_view bytes) const;

  // A folder whose file `name` is whole. If there is none, `make` writes that file to the path
  // that it is given, or returns false. Other graders wait rather than make the same tool.
  std::optional<fs::path> tool(const std::string& key, const std::string& name,
                               const std::function<bool(const fs::path&)>& make) const;

  const fs::path& folder() const { return folder_; }

 private:
  fs::path entryPath(const std::string& key) const;

  std::unique_ptr<TempFolder> temporary_;
  fs::path folder_;
  size_t maxBytes_;
};

}  // namespace fenkit
