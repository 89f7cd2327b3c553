// Lists a class's download, zipped or unpacked, one level at a time.
#pragma once

#include "intake/upload.hpp"

namespace fenkit {

constexpr size_t kMaxDownloadEntries = 500'000;
constexpr size_t kMaxDownloadBytes = size_t{4} << 30;

// A file from an archive. It lies under a number in a temporary folder, never under its own name.
struct UnpackedFile {
  std::string name;  // With its accents as the archive has them.
  fs::path path;
  std::string problem;  // Why it could not be unpacked, if so.
};

// A file or a folder at one level of a download.
struct Item {
  enum class Kind { File, Folder, Link };

  std::string name;
  Kind kind = Kind::File;
  fs::path path;  // Empty for a folder in an archive, which has `inside` instead.
  std::vector<UnpackedFile> inside;
  std::string problem;

  // A folder or an archive.
  bool holdsFiles() const;
};

using Items = std::vector<Item>;

// The items stay readable while this lives.
class Download {
 public:
  // `ignored` is not listed: the output folder may lie in the download.
  explicit Download(const std::vector<fs::path>& ignored);

  // What a folder or an archive holds, by name, less what tools leave behind. Two names that differ
  // only in how their accents are stored come out equal. Adds a line to `leftOut` for each hidden
  // item, and each path that leaves the archive. Throws a UsageError if it cannot be read.
  Items open(const Item& item, Strings& leftOut);

 private:
  Items listFolder(const fs::path& folder) const;
  std::vector<UnpackedFile> unpack(const Item& archive, Strings& leftOut);

  std::vector<fs::path> ignored_;
  TempFolder unpacked_;
  size_t entries_ = 0;
  size_t bytes_ = 0;
};

}  // namespace fenkit
