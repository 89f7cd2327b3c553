#include "instructor/classroom/work_folder.hpp"

#include <fmt/format.h>

#include "instructor/classroom/http.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/room_files.hpp"
#include "intake/file_names.hpp"
#include "intake/submission.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Small deletions add up, so they too leave a copy, but only this often.
constexpr int64_t kSecondsBetweenCopies = 300;

bool isWorkFileName(const std::string& name, const Assignment& assignment) {
  static const Pattern plain(R"(^\w[\w.-]{0,59}\.\w+\z)");
  return assignment.file(name) != nullptr || (plain.foundIn(name) && isCodeName(name));
}

Upload readParts(const Files& parts) {
  const TempFolder scratch;
  std::vector<UploadPart> onDisk;
  for (const auto& [name, bytes] : parts) {
    onDisk.push_back({baseName(name), scratch.path() / std::to_string(onDisk.size())});
    writeFile(onDisk.back().path, bytes);
  }
  return readUpload(onDisk);
}

// What the student wrote, under the names that grading would give it, with none of its repairs.
Files workIn(const Upload& upload, const Assignment& assignment, Strings& remarks) {
  Files files;
  try {
    const Submission found = findSubmission(upload, assignment);
    for (const auto& [name, path] : found.pathsInUpload) {
      files[name] = plainText(upload.sources.at(path));
    }
    remarks = sentencesOf(found.repairs, Repair::Kind::Read);
    append(remarks, sentencesOf(found.repairs, Repair::Kind::Ignored));
  } catch (const NoFiles& nothing) {
    // Intake wants a whole submission. Here one extra file or one helper is an upload too.
    for (const auto& [path, bytes] : upload.sources) {
      if (isWorkFileName(path, assignment) && !assignment.given.contains(path)) {
        files[path] = plainText(bytes);
      }
    }
    if (files.empty()) {
      throw HttpError(400, nothing.what());
    }
  }
  return files;
}

// How much of `before` is gone, between the start and the end that `after` shares with it.
size_t bytesRemoved(std::string_view before, std::string_view after) {
  const auto [start, otherStart] =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [end, otherEnd] = std::mismatch(before.rbegin(), std::reverse_iterator(start),
                                             after.rbegin(), std::reverse_iterator(otherStart));
  return static_cast<size_t>(end.base() - start);
}

}  // namespace

void WorkFolder::addMissingStubs() const {
  for (const StudentFile& file : assignment_.files) {
    if (!fs::exists(path_ / file.name)) {
      writeToDisk(path_ / file.name, file.stub);
    }
  }
}

Files WorkFolder::files() const {
  Files files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename().string();
    if (isWorkFileName(name, assignment_) && !entry.is_symlink() && entry.is_regular_file()) {
      files[name] = plainText(readFile(entry.path()));
    }
  }
  return files;
}

void WorkFolder::requireRoomFor(const FileChanges& changes, Files files) const {
  for (const auto& [name, text] : changes) {
    if (!isWorkFileName(name, assignment_)) {
      throw HttpError(400, fmt::format("\"{}\" cannot be a file's name. Use letters, digits, - and "
                                       "_, and end with .cpp or .hpp.",
                                       printable(name.substr(0, 100))));
    }
    if (!text && assignment_.file(name) != nullptr) {
      throw HttpError(400, name + " is part of the assignment, so it cannot be deleted.");
    }
    if (!text) {
      files.erase(name);
      continue;
    }
    const auto isTwin = [&wanted = name](const auto& other) {
      return other.first != wanted && looseName(other.first) == looseName(wanted);
    };
    const auto twin = std::ranges::find_if(files, isTwin);
    if (!files.contains(name) && twin != files.end()) {
      throw HttpError(400, fmt::format("Grading could take {} for {}. Choose another name.", name,
                                       twin->first));
    }
    files[name] = *text;
  }
  size_t bytes = 0;
  std::string largest = files.empty() ? "" : files.begin()->first;
  for (const auto& [name, text] : files) {
    bytes += text.size();
    largest = text.size() > files[largest].size() ? name : largest;
  }
  if (files.size() > kMostWorkFiles || bytes > kMostWorkBytes) {
    throw HttpError(
        413, fmt::format("{}: your work may have {} files and {} KB.",
                         bytes > kMostWorkBytes ? largest + " is too large" : "That is too many",
                         kMostWorkFiles, kMostWorkBytes >> 10U));
  }
}

bool WorkFolder::isStub(const std::string& name, const std::string& text) const {
  return assignment_.file(name) != nullptr && assignment_.file(name)->stub == text;
}

bool WorkFolder::isWorthACopy(const std::string& name, const std::string& text,
                              const std::string& edited) const {
  const size_t removed = bytesRemoved(text, edited);
  if (removed == 0 || isStub(name, text)) {
    return false;
  }
  const std::optional<Copy> last = copies().newest();
  if (last && last->files.contains(name) && last->files.at(name) == text) {
    return false;
  }
  return removed > std::min(kLargeDeletionBytes, text.size() / 2) || !last ||
         std::time(nullptr) - last->time > kSecondsBetweenCopies;
}

std::map<std::string, size_t> WorkFolder::save(const FileChanges& changes,
                                               const Files& bases) const {
  const Files before = files();
  requireRoomFor(changes, before);
  std::map<std::string, size_t> clashes;
  for (const auto& [name, text] : changes) {
    const auto old = before.find(name);
    if (old == before.end()) {
      if (text) {
        writeToDisk(path_ / name, *text);
      }
    } else if (!text) {
      copies().keep({{*old}, Copy::Reason::Replaced});
      fs::remove(path_ / name);
      syncToDisk(path_);
    } else if (*text == old->second) {
      continue;
    } else if (bases.contains(name) && bases.at(name) != hashOf(old->second)) {
      clashes[name] = copies().keep({{{name, *text}}, Copy::Reason::Clashed});
    } else {
      if (isWorthACopy(name, old->second, *text)) {
        copies().keep({{*old}, Copy::Reason::Edited});
      }
      writeToDisk(path_ / name, *text);
    }
  }
  return clashes;
}

Replacement WorkFolder::replace(const Files& replacements) const {
  const Files before = files();
  Replacement replacement;
  Files replaced;
  bool replacesWork = false;
  for (const auto& [name, text] : replacements) {
    const auto old = before.find(name);
    if (old == before.end() || old->second != text) {
      replacement.files.push_back(name);
    }
    if (old != before.end() && old->second != text) {
      replaced.insert(*old);
      replacesWork = replacesWork || !isStub(name, old->second);
    }
  }
  if (replacesWork) {
    replacement.copy = copies().keep({replaced, Copy::Reason::Replaced});
  }
  for (const std::string& name : replacement.files) {
    writeToDisk(path_ / name, replacements.at(name));
  }
  return replacement;
}

// It is the way out of work that is too large, so no limit applies.
Replacement WorkFolder::reset(const std::string& name) const {
  const StudentFile* const file = assignment_.file(name);
  if (file == nullptr) {
    throw HttpError(400, "There is no stub for " + printable(name.substr(0, 100)) + ".");
  }
  return replace({{name, file->stub}});
}

Replacement WorkFolder::restore(size_t copyId) const {
  const std::optional<Copy> copy = copies().find(copyId);
  if (!copy) {
    throw HttpError(404, "There is no such copy.");
  }
  requireRoomFor({copy->files.begin(), copy->files.end()}, files());
  return replace(copy->files);
}

Replacement WorkFolder::upload(const Files& parts) const {
  Strings remarks;
  const Files uploaded = workIn(readParts(parts), assignment_, remarks);
  requireRoomFor({uploaded.begin(), uploaded.end()}, files());
  Replacement replacement = replace(uploaded);
  replacement.remarks = remarks;
  return replacement;
}

}  // namespace fenkit
