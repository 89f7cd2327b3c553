#include "intake/source_index.hpp"

#include <fmt/format.h>

#include "intake/file_names.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxCandidates = 200;
constexpr size_t kStartOfText = 16;  // The compiler passes over a stray zero byte further on.

// In a whole handout or repository, these hold sources that are not the student's.
Strings foldersOfTheKit(const Upload& upload) {
  static const Pattern marker("^(.*/)?(?:(exercises)/[^/]+|grader/assignment/.+)$");
  Strings folders =
      hasItem(upload.others, "hidden.toml") ? Strings{"styles", "slipped"} : Strings{};
  for (const auto& [path, bytes] : upload.sources) {
    if (const std::optional<Strings> parts = marker.search(path)) {
      addOnce(folders, (*parts)[1] + "grader");
      if (!(*parts)[2].empty()) {
        addOnce(folders, (*parts)[1] + "solutions");
        addOnce(folders, (*parts)[1] + "client/tests");
        addOnce(folders, (*parts)[1] + "client/demo");
      }
    }
  }
  return folders;
}

}  // namespace

SourceIndex::SourceIndex(const Upload& upload, const Assignment& assignment) : upload_(upload) {
  const Strings kitFolders = foldersOfTheKit(upload);
  Strings paths = upload.oversized;
  append(paths, namesOf(upload.sources));
  for (const std::string& path : paths) {
    const bool isWarmUp =
        baseName(folderOf(path)) == kWarmUps && hasItem(assignment.warmUpFiles, baseName(path));
    if (!isWarmUp && std::ranges::none_of(kitFolders, [&](const std::string& folder) {
          return isBelow(path, folder);
        })) {
      pathsByLooseName_[looseName(path)].push_back(path);
    }
  }
  for (const auto& [name, text] : assignment.given) {
    kitNames_[looseName(name)].push_back(name);
  }
  for (const StudentFile& file : assignment.files) {
    kitNames_[looseName(file.name)].push_back(file.name);
  }
}

std::string SourceIndex::textOf(const std::string& path) const {
  const auto source = upload_.sources.find(path);
  std::string text = source == upload_.sources.end() ? "" : plainText(source->second);
  if (text.ends_with('\x1a')) {
    text.pop_back();  // The end-of-file mark of DOS editors.
  }
  return text;
}

void SourceIndex::noteConversion(const std::string& path, Repairs& repairs) const {
  if (decodeText(upload_.sources.at(path)).encoding.starts_with("UTF-16")) {
    addOnce(repairs, {Repair::Kind::Read, "Converted " + baseName(path) + " from UTF-16."});
  }
}

std::vector<Candidate> SourceIndex::candidatesFor(const std::string& name,
                                                  const std::string* stub) const {
  const auto paths = pathsByLooseName_.find(looseName(name));
  if (paths == pathsByLooseName_.end()) {
    return {};
  }
  if (paths->second.size() > kMaxCandidates) {
    throw Refusal(fmt::format("More than {} files could be {}.", kMaxCandidates, name));
  }
  std::vector<Candidate> candidates;
  for (const std::string& path : paths->second) {
    // An assignment may have both part-1.cpp and part-2.cpp.
    if (baseName(path) == name || kitNameFor(path) != baseName(path) || kitNameFor(name) != name) {
      const std::string text = textOf(path);
      candidates.push_back({path, text, baseName(path) == name, stub != nullptr && text == *stub});
    }
  }
  return candidates;
}

Strings SourceIndex::ownSources() const {
  Strings paths;
  for (const auto& [loose, sameName] : pathsByLooseName_) {
    append(paths, loose.ends_with(".cpp") && !kitNames_.contains(loose) ? sameName : Strings{});
  }
  std::erase_if(paths, [&](const std::string& path) { return !upload_.sources.contains(path); });
  return paths;
}

std::string SourceIndex::kitNameFor(const std::string& path) const {
  const auto found = kitNames_.find(looseName(path));
  if (found == kitNames_.end()) {
    return "";
  }
  return hasItem(found->second, baseName(path)) ? baseName(path) : found->second.back();
}

std::optional<std::string> SourceIndex::obstacle(const std::string& name,
                                                 const std::vector<Candidate>& best) const {
  Strings paths;
  for (const Candidate& each : best) {
    paths.push_back(each.path);
  }
  if (best.size() > 1) {
    return fmt::format("{} could each be {}, and they differ. Remove all but one of them.",
                       firstFew(paths), name);
  }
  if (hasItem(upload_.oversized, paths[0])) {
    return fmt::format("{} is larger than {} MB.", paths[0], kMaxSourceBytes >> 20U);
  }
  if (best[0].text.find('\0') < kStartOfText) {
    return fmt::format("{} is not plain text. Save it from a code editor, as UTF-8.", paths[0]);
  }
  return std::nullopt;
}

}  // namespace fenkit
