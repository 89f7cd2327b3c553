// Reads what a student handed in, whatever its wrapping. Nothing is written to disk.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "intake/repair.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// Far above real work: the whole handout with a build folder is a tenth of these.
constexpr size_t kMaxUploadEntries = 20'000;
constexpr size_t kMaxUnpackedBytes = size_t{512} << 20;
constexpr size_t kMaxSourceBytes = size_t{1} << 20;
constexpr size_t kMaxAllSourceBytes = size_t{32} << 20;
constexpr size_t kMaxInnerArchiveBytes = size_t{64} << 20;
constexpr size_t kMaxArchiveDepth = 4;
constexpr size_t kMaxFolderDepth = 32;

// This one submission is past a limit, or cannot be read.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Upload {
  Files sources;       // By path. An archive within it counts as a folder.
  Strings oversized;   // Sources past kMaxSourceBytes.
  Strings others;      // The paths of all other files.
  Strings unreadable;  // A sentence for each file or inner archive that could not be read.
  Repairs repairs;
};

// A file, an archive or a folder on disk, and the name that the student gave it. A folder with an
// empty name is the top of the upload.
struct UploadPart {
  std::string name;
  fs::path path;
};

// These throw a Refusal.
Upload readUpload(const std::vector<UploadPart>& parts);
Upload readUpload(const fs::path& path);

}  // namespace fenkit
