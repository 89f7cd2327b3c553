#include "instructor/classroom/work_folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "commands/student_work.hpp"
#include "instructor/classroom/http.hpp"
#include "instructor/classroom/limits.hpp"
#include "intake/file_names.hpp"
#include "intake/submission.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

bool isWorkFileName(const std::string& name, const Assignment& assignment) {
  static const Pattern plain(R"(^\w[\w.-]{0,59}\.(cpp|cc|cxx|hpp|h|hh|hxx|inl|ipp|tpp)\z)");
  return assignment.file(name) != nullptr || plain.foundIn(name);
}

std::string asEditorText(std::string_view bytes) {
  return withLineFeeds(decodeText(bytes).text);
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

// Intake wants a whole submission. Here one extra file or one helper is an upload too.
Submission workIn(const Upload& upload, const Assignment& assignment) {
  Submission loose;
  for (const auto& [path, bytes] : upload.sources) {
    if (isWorkFileName(path, assignment) && !assignment.given.contains(path)) {
      loose.files[path] = asEditorText(bytes);
    }
  }
  try {
    return findSubmission(upload, assignment);
  } catch (const NoFiles&) {
    if (loose.files.empty()) {
      throw;
    }
    return loose;
  }
}

}  // namespace

void WorkFolder::addMissingStubs() const {
  for (const StudentFile& file : assignment_.files) {
    if (!fs::exists(path_ / file.name)) {
      resetToStub(path_, file);
    }
  }
}

Files WorkFolder::files() const {
  Files files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename().string();
    if (isWorkFileName(name, assignment_) && !entry.is_symlink() && entry.is_regular_file()) {
      files[name] = asEditorText(readFile(entry.path()));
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
    const auto twin = std::find_if(files.begin(), files.end(), isTwin);
    if (!files.contains(name) && twin != files.end()) {
      throw HttpError(400, fmt::format("Grading could take {} for {}. Choose another name.", name,
                                       twin->first));
    }
    files[name] = *text;
  }
  size_t bytes = 0;
  for (const auto& [name, text] : files) {
    bytes += text.size();
  }
  if (files.size() > kMostWorkFiles || bytes > kMostWorkBytes) {
    throw HttpError(413, fmt::format("That is too much: your work may have {} files and {} KB.",
                                     kMostWorkFiles, kMostWorkBytes >> 10U));
  }
}

std::vector<KeptCopy> WorkFolder::save(const FileChanges& changes, const Files& bases) const {
  const Files before = files();
  requireRoomFor(changes, before);
  std::vector<KeptCopy> kept;
  for (const auto& [name, text] : changes) {
    if (const auto old = before.find(name); old != before.end()) {
      if (text == old->second) {
        continue;
      }
      if (!text || (bases.contains(name) && bases.at(name) != hashOf(old->second))) {
        kept.push_back({keepCopy(path_, name, old->second), name, std::time(nullptr)});
      }
    }
    if (text) {
      writeFileAtomically(path_ / name, *text);
    } else {
      fs::remove(path_ / name);
    }
  }
  if (!kept.empty()) {
    dropOldCopies();
  }
  return kept;
}

void WorkFolder::reset(const std::string& name) const {
  const StudentFile* const file = assignment_.file(name);
  if (file == nullptr) {
    throw HttpError(400, "There is no stub for " + printable(name.substr(0, 100)) + ".");
  }
  resetToStub(path_, *file);
  dropOldCopies();
}

void WorkFolder::replace(const Files& files) const {
  FileChanges changes;
  Files bases;  // Only a stub is not worth a copy.
  for (const auto& [name, text] : files) {
    changes[name] = text;
    bases[name] = assignment_.file(name) != nullptr ? hashOf(assignment_.file(name)->stub) : "";
  }
  save(changes, bases);
}

Uploaded WorkFolder::upload(const Files& parts) const {
  const Submission found = workIn(readParts(parts), assignment_);
  const Files before = files();
  Uploaded uploaded{{}, sentencesOf(found.repairs, Repair::Kind::Read)};
  append(uploaded.remarks, sentencesOf(found.repairs, Repair::Kind::Ignored));
  Files changed;
  for (const auto& [name, text] : found.files) {
    // A stub may only be standing in for a file that was not uploaded.
    const bool isStub = assignment_.file(name) != nullptr && assignment_.file(name)->stub == text;
    if (!isStub && (!before.contains(name) || before.at(name) != asEditorText(text))) {
      changed[name] = asEditorText(text);
      uploaded.files.push_back(name);
    }
  }
  replace(changed);
  return uploaded;
}

std::vector<KeptCopy> WorkFolder::copies() const {
  static const Pattern copyName(R"(^(.+)\.\d+\.bak\z)");
  std::multimap<fs::file_time_type, KeptCopy, std::greater<>> byAge;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::optional<Strings> parts = copyName.search(entry.path().filename().string());
    struct stat status {};
    if (parts && lstat(entry.path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      byAge.emplace(entry.last_write_time(), KeptCopy{(*parts)[0], (*parts)[1], status.st_mtime});
    }
  }
  std::vector<KeptCopy> copies;
  copies.reserve(byAge.size());
  for (const auto& [time, copy] : byAge) {
    copies.push_back(copy);
  }
  return copies;
}

void WorkFolder::restore(const std::string& copyName) const {
  for (const KeptCopy& copy : copies()) {
    if (copy.name == copyName) {
      replace({{copy.file, asEditorText(readFile(path_ / copy.name))}});
      return;
    }
  }
  throw HttpError(404, "There is no such copy.");
}

void WorkFolder::dropOldCopies() const {
  const std::vector<KeptCopy> all = copies();
  for (size_t i = kMostCopies; i < all.size(); i++) {
    fs::remove(path_ / all[i].name);
  }
}

}  // namespace fenkit
