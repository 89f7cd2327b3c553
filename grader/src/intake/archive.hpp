#pragma once

#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/files.hpp"

struct archive;

namespace fenkit {

// The archive is damaged, encrypted, or no archive. The text is the reason alone.
struct ArchiveError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// It is whole, but packed in a way that libarchive cannot read.
struct UnsupportedPacking : ArchiveError {
  using ArchiveError::ArchiveError;
};

// By its extension: zip, tar and its compressed forms, 7z or rar.
bool hasArchiveName(std::string_view name);

struct ArchiveEntry {
  enum class Kind { File, Folder, Link, Outside };
  Kind kind;         // Outside: the path is absolute or goes up. Link: also devices and pipes.
  std::string path;  // UTF-8 with composed accents, and '/' between its parts.
  size_t size;       // As the archive claims; 0 if it does not say.
};

// Reads entries in order, without unpacking anything to disk. Throws ArchiveError.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& file);
  // `bytes` must outlive the reader.
  explicit ArchiveReader(std::string_view bytes);

  std::optional<ArchiveEntry> next();
  // Hands the current entry over block by block. Returns false if `take` did.
  bool stream(const std::function<bool(std::string_view)>& take);
  // Nothing if the current entry is longer than `limit`.
  std::optional<std::string> read(size_t limit);

 private:
  explicit ArchiveReader(const std::function<int(archive*)>& open);
  [[noreturn]] void fail() const;

  std::shared_ptr<archive> archive_;
};

// Is this the content of a script or of a compiled program?
bool isProgram(std::string_view bytes);

// The bytes of a zip. Programs are marked executable.
std::string makeZip(const Files& files, time_t modified = time(nullptr));

}  // namespace fenkit
