#include "intake/upload.hpp"

#include <fmt/format.h>

#include <cstring>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

std::string pathBelow(const std::string& folder, const std::string& name) {
  return folder.empty() ? name : folder + "/" + name;
}

class UploadReader {
 public:
  void addFromDisk(const std::string& name, const fs::path& path, size_t depth) {
    std::error_code error;
    // A link that the caller named is followed; one that a student made is not.
    const fs::file_status status =
        name.empty() ? fs::status(path, error) : fs::symlink_status(path, error);
    countEntry();
    if (error) {
      cannotRead(name.empty() ? path.string() : name, error.message());
    } else if (fs::is_directory(status)) {
      addFolder(name, path, depth);
    } else if (!fs::is_regular_file(status)) {
      leaveOutLink(name);
    } else {
      addFile(name.empty() ? path.filename().string() : name, path, name.empty());
    }
  }

  Upload take() { return std::move(upload_); }

 private:
  void addFolder(const std::string& name, const fs::path& path, size_t depth) {
    if (depth > kMaxFolderDepth) {
      throw Refusal(fmt::format("Its folders are more than {} deep.", kMaxFolderDepth));
    }
    std::error_code error;
    Strings children;
    for (fs::directory_iterator child(path, error);
         !error && child != fs::end(child) && children.size() <= kMaxUploadEntries;
         child.increment(error)) {
      children.push_back(child->path().filename().string());
    }
    if (error) {
      cannotRead(name.empty() ? path.string() : name, error.message());
    }
    std::sort(children.begin(), children.end());
    for (const std::string& child : children) {
      if (!isClutter(child)) {
        addFromDisk(pathBelow(name, composed(child)), path / child, depth + 1);
      }
    }
  }

  void addFile(const std::string& name, const fs::path& path, bool isWholeUpload) {
    const bool isSource = !looseName(name).empty();
    std::error_code error;
    if (hasArchiveName(name) && fs::file_size(path, error) == 0) {
      cannotRead(name, "the file is empty");
    } else if (hasArchiveName(name) || (isWholeUpload && !isSource && !name.ends_with(".java"))) {
      addArchive(path, name, isWholeUpload ? "" : name, 1);
    } else if (!isSource) {
      upload_.others.push_back(name);
    } else if (fs::file_size(path, error) > kMaxSourceBytes && !error) {
      upload_.oversized.push_back(name);
    } else if (std::optional<std::string> bytes = tryReadFile(path)) {
      addSource(name, std::move(*bytes));
    } else {
      throw Refusal(fmt::format("{} cannot be read: {}.", name, std::strerror(errno)));
    }
  }

  template <typename Source>
  void addArchive(const Source& source, const std::string& name, const std::string& folder,
                  size_t depth) {
    if (depth > kMaxArchiveDepth) {
      throw Refusal(fmt::format("Its archives are nested more than {} deep.", kMaxArchiveDepth));
    }
    const size_t sourcesBefore = upload_.sources.size();
    try {
      ArchiveReader reader(source);
      while (const std::optional<ArchiveEntry> entry = reader.next()) {
        addEntry(reader, *entry, pathBelow(folder, entry->path), depth);
      }
    } catch (const ArchiveError& error) {
      // Grading the half that could be read would give a wrong grade.
      if (upload_.sources.size() > sourcesBefore) {
        throw Refusal(
            fmt::format("{} is damaged, and can be read only in part: {}.", name, error.what()));
      }
      cannotRead(name, error.what());
    }
  }

  void addEntry(ArchiveReader& reader, const ArchiveEntry& entry, const std::string& path,
                size_t depth) {
    countEntry();
    countUnpacked(entry.size);
    if (static_cast<size_t>(std::count(path.begin(), path.end(), '/')) > kMaxFolderDepth) {
      throw Refusal(fmt::format("Its folders are more than {} deep.", kMaxFolderDepth));
    }
    if (entry.kind == ArchiveEntry::Kind::Outside) {
      upload_.repairs.push_back(
          {Repair::Kind::Ignored, "Left out " + entry.path + ", whose path leaves the folder."});
    } else if (entry.kind == ArchiveEntry::Kind::Folder || isClutter(entry.path)) {
      return;
    } else if (entry.kind == ArchiveEntry::Kind::Link) {
      leaveOutLink(path);
    } else if (hasArchiveName(path)) {
      const std::optional<std::string> bytes = readEntry(reader, entry, kMaxInnerArchiveBytes);
      if (!bytes) {
        throw Refusal(fmt::format("{} is larger than {} MB.", path, kMaxInnerArchiveBytes >> 20U));
      }
      addArchive(std::string_view(*bytes), path, path, depth + 1);
    } else if (looseName(path).empty()) {
      upload_.others.push_back(path);
    } else if (std::optional<std::string> bytes = readEntry(reader, entry, kMaxSourceBytes)) {
      addSource(path, std::move(*bytes));
    } else {
      upload_.oversized.push_back(path);
    }
  }

  // An archive may lie about sizes.
  std::optional<std::string> readEntry(ArchiveReader& reader, const ArchiveEntry& entry,
                                       size_t limit) {
    std::optional<std::string> bytes = entry.size > limit ? std::nullopt : reader.read(limit);
    countUnpacked(std::max(bytes ? bytes->size() : limit, entry.size) - entry.size);
    return bytes;
  }

  void addSource(const std::string& path, std::string bytes) {
    sourceBytes_ += bytes.size();
    if (sourceBytes_ > kMaxAllSourceBytes) {
      throw Refusal(fmt::format("It has more than {} MB of sources.", kMaxAllSourceBytes >> 20U));
    }
    const auto [earlier, isNew] = upload_.sources.try_emplace(path, bytes);
    if (!isNew && earlier->second != bytes) {
      throw Refusal("It has two different files named " + path + ".");
    }
  }

  void leaveOutLink(const std::string& name) {
    upload_.others.push_back(name + " (a link)");
    if (!looseName(name).empty() || hasArchiveName(name)) {
      upload_.repairs.push_back(
          {Repair::Kind::Ignored, "Left out " + name + ", which is a link or a special file."});
    }
  }

  void cannotRead(const std::string& name, const std::string& reason) {
    upload_.unreadable.push_back(fmt::format("{} cannot be read: {}.", name, reason));
  }

  void countEntry() {
    throwIfInterrupted();
    if (++entries_ > kMaxUploadEntries) {
      throw Refusal(fmt::format("It has more than {} files.", kMaxUploadEntries));
    }
  }

  void countUnpacked(size_t bytes) {
    unpackedBytes_ += std::min(bytes, kMaxUnpackedBytes + 1);
    if (unpackedBytes_ > kMaxUnpackedBytes) {
      throw Refusal(fmt::format("It unpacks to more than {} MB.", kMaxUnpackedBytes >> 20U));
    }
  }

  Upload upload_;
  size_t entries_ = 0;
  size_t unpackedBytes_ = 0;
  size_t sourceBytes_ = 0;
};

}  // namespace

Upload readUpload(const std::vector<UploadPart>& parts) {
  UploadReader reader;
  for (const UploadPart& part : parts) {
    if (part.name.empty() || !isClutter(part.name)) {
      reader.addFromDisk(part.name, part.path, 0);
    }
  }
  return reader.take();
}

Upload readUpload(const fs::path& path) {
  return readUpload(std::vector<UploadPart>{{"", path}});
}

}  // namespace fenkit
