#include "intake/file_choice.hpp"

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

template <typename Test>
void preferThose(std::vector<Candidate>& candidates, Test isPreferred) {
  if (std::ranges::any_of(candidates, isPreferred)) {
    std::erase_if(candidates, [&](const Candidate& each) { return !isPreferred(each); });
  }
}

bool isInInnerArchive(const std::string& path) {
  const Strings folders = split(folderOf(path), '/');
  return std::ranges::any_of(folders, hasArchiveName);
}

// A folder comes before those below it, and exercises/ before its siblings.
bool comesBefore(const std::string& folder, const std::string& other) {
  const std::string parent = folderOf(folder);
  return folder != other &&
         (isBelow(other, folder) || (lowerCase(baseName(folder)) == "exercises" &&
                                     isBelow(other, parent) && other != parent));
}

}  // namespace

bool isInSideFolder(const std::string& path) {
  static const Pattern side(
      R"((?i)(^|/)(build|build[-_][^/]*|cmake-build[^/]*|debug|release|old|backups?|bak)/)");
  return side.foundIn(path);
}

bool isBelow(const std::string& path, const std::string& folder) {
  return folder.empty() || path.starts_with(folder + "/");
}

std::vector<Candidate> likeliest(std::vector<Candidate> candidates, const std::string* home) {
  const auto isAtHome = [&](const Candidate& each) {
    return home != nullptr && folderOf(each.path) == *home;
  };
  preferThose(candidates, isAtHome);
  preferThose(candidates, [](const Candidate& each) { return !isInSideFolder(each.path); });
  preferThose(candidates, [](const Candidate& each) { return !each.untouched; });

  Strings folders;
  for (const Candidate& each : candidates) {
    addOnce(folders, folderOf(each.path));
  }
  preferThose(candidates, [&](const Candidate& each) {
    const std::string folder = folderOf(each.path);
    return std::ranges::none_of(
        folders, [&](const std::string& other) { return comesBefore(other, folder); });
  });
  // The name decides only within one folder.
  const std::string firstFolder = folderOf(candidates.front().path);
  if (std::ranges::all_of(
          candidates, [&](const Candidate& each) { return folderOf(each.path) == firstFolder; })) {
    preferThose(candidates, [](const Candidate& each) { return each.exactName; });
  }

  std::stable_partition(candidates.begin(), candidates.end(),
                        [](const Candidate& each) { return !isInInnerArchive(each.path); });
  const std::string firstText = candidates.front().text;
  candidates.erase(std::remove_if(candidates.begin() + 1, candidates.end(),
                                  [&](const Candidate& each) { return each.text == firstText; }),
                   candidates.end());
  return candidates;
}

}  // namespace fenkit
