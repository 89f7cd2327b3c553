// Lists a class's download, zipped or unpacked, one level at a time.
#pragma once

#include "intake/upload.hpp"

namespace fenkit {

constexpr size_t kMaxDownloadEntries = 500'000;
constexpr size_t kMaxDownloadBytes = size_t{4} << 30;

// A file or a folder at one level of a download.
struct Item {
  enum class Kind { File, Folder, Link };

  std::string name;
  Kind kind = Kind::File;
  // An archive's file lies under a number in a temporary folder, never under its own name. An
  // archive's folder has no path, but all the files below it `inside`, named by their paths.
  fs::path path = {};
  std::vector<Item> inside = {};
  std::string problem = {};  // Why it could not be unpacked, if so.

  // A folder or an archive.
  bool holdsFiles() const;
};

using Items = std::vector<Item>;

// The items stay readable while this lives.
class Download {
 public:
  // `ignored` is not listed: the output folder may lie in the download.
  explicit Download(const std::vector<fs::path>& ignored) : ignored_(ignored) {}

  // What a folder or an archive holds, by name, less what tools leave behind. Two names that differ
  // only in how their accents are stored come out equal. Adds a line to `leftOut` for each hidden
  // item, and each path that leaves the archive. Throws a UsageError if it cannot be read.
  Items open(const Item& item, Strings& leftOut);

 private:
  Items listFolder(const fs::path& folder) const;
  Items unpack(const Item& archive, Strings& leftOut);

  std::vector<fs::path> ignored_;
  TempFolder unpacked_;
  size_t entries_ = 0;
  size_t bytes_ = 0;
};

}  // namespace fenkit
