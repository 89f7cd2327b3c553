#include "instructor/lms/download.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Of any other file only the name matters. One byte past its limit is enough to refuse a source.
size_t bytesWorthUnpacking(const std::string& name) {
  if (hasArchiveName(name) || name.ends_with(".yml") || baseName(name) == "scores.csv") {
    return kMaxUnpackedBytes;
  }
  const bool mayBeRead =
      !looseName(name).empty() || name.ends_with(".txt") || !contains(baseName(name), ".");
  return mayBeRead ? kMaxSourceBytes : 0;
}

// Returns the number of bytes written.
size_t unpackEntry(ArchiveReader& reader, const ArchiveEntry& entry, Item& file) {
  if (entry.kind == ArchiveEntry::Kind::Link) {
    file.kind = Item::Kind::Link;
    fs::create_symlink("nowhere", file.path);
    return 0;
  }
  const Descriptor target(::open(file.path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!target) {
    failWithErrno("write " + file.path.string());
  }
  const size_t limit = bytesWorthUnpacking(entry.path);
  size_t written = 0;
  const auto take = [&](std::string_view block) {
    throwIfInterrupted();
    writeAll(target, block, file.path);
    return (written += block.size()) <= limit;
  };
  try {
    if (limit == kMaxUnpackedBytes && (entry.size > limit || !reader.stream(take))) {
      file.problem = fmt::format("{} is larger than {} MB.", baseName(entry.path), limit >> 20U);
    } else if (limit == kMaxSourceBytes) {
      reader.stream(take);
    }
  } catch (const UnsupportedPacking&) {
    throw;  // It is no fault of this student's.
  } catch (const ArchiveError& error) {
    file.problem = fmt::format("{} cannot be read: {}.", baseName(entry.path), error.what());
  }
  return written;
}

// What an earlier run wrote, or a folder that holds nothing else.
bool isEarlierOutput(const fs::path& folder, bool lookInside = true) {
  std::error_code error;
  if (fs::exists(folder / ".fenkit/journal", error)) {
    return true;
  }
  const fs::directory_iterator inside(lookInside ? folder : fs::path(), error);
  return inside != fs::end(inside) &&
         std::all_of(inside, fs::end(inside),
                     [](const fs::path& inner) { return isEarlierOutput(inner, false); });
}

// Of the names that isClutter() takes, those that are surely not a student's.
bool isKnownLitter(const std::string& name) {
  static const Pattern litter(
      R"(^(__MACOSX|\._.*|\.~lock.*|\.(git(hub|ignore|attributes|keep|modules)?|DS_Store|vs|vscode|)"
      R"(idea|fenkit.*|Trash.*|build|cache|ci|clang.*|directory))$)");
  return litter.foundIn(name);
}

// Groups files by the first part of their names. A name that ends in a slash is an empty folder.
Items topLevelOf(const Items& files) {
  Items items;
  std::map<std::string, size_t> folders;
  for (const Item& file : files) {
    const size_t slash = file.name.find('/');
    if (slash == std::string::npos) {
      items.push_back(file);
      continue;
    }
    const auto [folder, isNew] = folders.try_emplace(file.name.substr(0, slash), items.size());
    if (isNew) {
      items.push_back({folder->first, Item::Kind::Folder});
    }
    if (slash + 1 < file.name.size()) {
      items[folder->second].inside.emplace_back(file).name.erase(0, slash + 1);
    }
  }
  return items;
}

}  // namespace

bool Item::holdsFiles() const {
  return kind == Kind::Folder || (kind == Kind::File && hasArchiveName(name));
}

Items Download::open(const Item& item, Strings& leftOut) {
  Items items = item.kind != Item::Kind::Folder ? topLevelOf(unpack(item, leftOut))
                : item.path.empty()             ? topLevelOf(item.inside)
                                                : listFolder(item.path);
  const auto byName = [](const Item& one, const Item& other) { return one.name < other.name; };
  std::ranges::stable_sort(items, byName);  // So that equal names keep one order.
  for (Item& each : items) {
    each.name = composed(each.name);
    if (isClutter(each.name) && !isKnownLitter(each.name)) {
      leftOut.push_back(each.name + " (hidden, or a tool's: rename it if it is a student's)");
    }
  }
  std::erase_if(items, [](const Item& each) { return isClutter(each.name); });
  std::ranges::stable_sort(items, byName);
  return items;
}

Items Download::listFolder(const fs::path& folder) const {
  Items items;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    std::error_code unknown;
    const auto isThis = [&](const fs::path& path) { return fs::equivalent(path, entry, unknown); };
    if (isEarlierOutput(entry) || std::ranges::any_of(ignored_, isThis)) {
      continue;
    }
    const fs::file_status status = entry.symlink_status(unknown);
    const Item::Kind kind = fs::is_directory(status)      ? Item::Kind::Folder
                            : fs::is_regular_file(status) ? Item::Kind::File
                                                          : Item::Kind::Link;
    items.push_back({name, kind, entry.path()});
  }
  if (error) {
    throw UsageError(fmt::format("Cannot read {}: {}.", folder.string(), error.message()));
  }
  return items;
}

Items Download::unpack(const Item& archive, Strings& leftOut) {
  Items files;
  try {
    ArchiveReader reader(archive.path);
    while (const std::optional<ArchiveEntry> entry = reader.next()) {
      throwIfInterrupted();
      if (++entries_ > kMaxDownloadEntries || bytes_ > kMaxDownloadBytes) {
        throw UsageError(fmt::format("{} has more than {} files or {} GB. Unpack it first.",
                                     archive.name, kMaxDownloadEntries, kMaxDownloadBytes >> 30U));
      }
      if (entry->kind == ArchiveEntry::Kind::Outside) {
        leftOut.push_back(entry->path + " (its path leaves the folder)");
      } else if (const std::string kept = withoutClutter(entry->path); kept != entry->path) {
        // Of clutter only the first name is kept, as an empty folder.
        files.push_back({entry->path.substr(0, entry->path.find('/', kept.size() + 1)) + "/"});
      } else if (kept.empty()) {
        continue;
      } else if (entry->kind == ArchiveEntry::Kind::Folder) {
        files.push_back({kept + "/"});  // Even a student with no files gets a row.
      } else {
        files.push_back({kept, Item::Kind::File, unpacked_.path() / std::to_string(entries_)});
        bytes_ += unpackEntry(reader, *entry, files.back());
      }
    }
  } catch (const UnsupportedPacking& error) {
    throw UsageError(fmt::format("{} cannot be read: {}.", archive.name, error.what()));
  } catch (const ArchiveError& error) {
    // Going on with the part that could be read would lose students in silence.
    throw UsageError(fmt::format("{} is not a whole archive: {}.", archive.name, error.what()));
  }
  return files;
}

}  // namespace fenkit
