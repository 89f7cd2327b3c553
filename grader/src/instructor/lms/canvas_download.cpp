// Canvas: NAME[_LATE]_USERID_FILEID_FILENAME, all in one folder.
#include <fmt/format.h>

#include "instructor/lms/attempts.hpp"
#include "intake/archive.hpp"
#include "intake/file_names.hpp"

namespace fenkit {
namespace {

struct CanvasFile {
  std::string student;
  std::string userId;
  bool late;
  uint64_t fileId;  // They count up. 0 for a text entry or a link.
  std::string name;
  const Item* item;
};

std::optional<CanvasFile> canvasFile(const Item& item) {
  static const std::string upload = R"(_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html))$)";
  static const Pattern anonymous(R"((?s)^()((?i:LATE_))?anon_([A-Za-z0-9]+))" + upload);
  static const Pattern named(R"((?s)^([^ .]*?)((?i:_LATE))?_([1-9]\d*))" + upload);
  // Three numbers in a row, of which the first is small, are a group: team_1_4417_880231_a.zip.
  static const Pattern group(R"((?s)^([^ .]*?_\d\d?)((?i:_LATE))?_([1-9]\d\d+))" + upload);
  std::optional<Strings> parts = anonymous.search(item.name);
  const std::optional<Strings> usual = named.search(item.name);
  if (!parts && usual) {
    parts = (*usual)[3].size() <= 2 ? group.search(item.name) : std::nullopt;
    parts = parts ? parts : usual;
  }
  if (!parts || item.kind == Item::Kind::Folder) {
    return std::nullopt;
  }
  const Strings& part = *parts;
  const std::string student = part[1].empty() ? "anon_" + part[3] : part[1];
  const uint64_t fileId = std::strtoull(part[4].c_str(), nullptr, 10);
  return CanvasFile{student, part[3], !part[2].empty(), fileId, part[5] + part[6], &item};
}

// Canvas adds -1, -2 and so on to a name that was handed in before, and in the end a UUID.
std::string firstNameOf(const std::string& name, const Assignment& assignment) {
  static const Pattern counter(
      R"(-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)((?:\.[A-Za-z][^.]*)+)$)");
  const std::string first = counter.replace(name, "$1");
  return couldBeAStudentFile(first, assignment) || hasArchiveName(first) ? first : name;
}

// The student gets the feedback under the name of one of their own uploads, so that must be one
// that can hold text. Canvas takes the first two numbers for the ids, and skips "link...".
std::string canvasFeedbackPath(const std::vector<CanvasFile>& files, const Assignment& assignment) {
  static const Pattern text(R"((?i)\.(txt|md|java)$)");
  static const Pattern misread(R"((^|_)\d+(_|$))");
  const auto rankOf = [&](const CanvasFile& file) {
    return file.fileId == 0                                              ? 0
           : looseName(file.name) == looseName(assignment.files[0].name) ? 4
           : !looseName(file.name).empty()                               ? 3
           : lowerCase(file.name).ends_with(".zip")                      ? 2
                                                    : static_cast<int>(text.foundIn(file.name));
  };
  const CanvasFile& best = *std::max_element(
      files.begin(), files.end(),
      [&](const CanvasFile& one, const CanvasFile& other) { return rankOf(one) < rankOf(other); });
  if (rankOf(best) == 0) {
    return "";
  }
  const bool isAnonymous = best.student == "anon_" + best.userId;
  if (split(best.name, '_').back().starts_with("link") ||
      (!isAnonymous && misread.foundIn(best.student))) {
    return fmt::format("{}_{}_{}_feedback{}", isAnonymous ? "anon" : "x", best.userId, best.fileId,
                       fs::path(best.name).extension().string());
  }
  return best.item->name;
}

// A student may think that a second attempt adds to the first.
void doubtMissingFiles(Handin& handin, const std::vector<CanvasFile>& files,
                       const Assignment& assignment) {
  const bool isAgain = std::ranges::any_of(files, [&](const CanvasFile& file) {
    return firstNameOf(file.name, assignment) != file.name;
  });
  const std::set<std::string> present =
      assignmentFilesIn(handin, assignment).value_or(std::set<std::string>());
  Strings missing;
  for (const StudentFile& file : assignment.files) {
    if (file.required && !present.contains(file.name) && (isAgain || isSourceName(file.name))) {
      missing.push_back(file.name);
    }
  }
  if (!present.empty() && !missing.empty()) {
    handin.doubts.push_back(fmt::format(
        "Canvas's download has only the last attempt, which lacks {}. {} earlier attempt may have "
        "{}: SpeedGrader shows them all.",
        joinWithAnd(missing), isAgain ? "A file was uploaded again, so an" : "An",
        missing.size() == 1 ? "it" : "them"));
  }
}

Handin canvasHandin(std::vector<CanvasFile> files, const Assignment& assignment) {
  std::ranges::stable_sort(files, [](const CanvasFile& one, const CanvasFile& other) {
    return one.fileId > other.fileId;
  });
  Handin handin;
  handin.student = files[0].student;
  handin.id = files[0].userId;
  handin.timing.isLate = files[0].late;
  handin.anonymous = handin.student == "anon_" + handin.id;
  std::map<std::string, std::string> newest;  // For each file, the upload that it is taken from.
  for (const CanvasFile& file : files) {
    const std::string name = firstNameOf(file.name, assignment);
    std::set<std::string> brings = {name};
    if (files.size() > 1) {
      const auto inside = assignmentFilesIn(handinFrom({{file.item, name}}), assignment);
      brings = inside && !inside->empty() && !newest.contains(name) ? *inside : brings;
    }
    const auto isTaken = [&](const std::string& each) { return newest.contains(each); };
    if (std::ranges::all_of(brings, isTaken)) {
      // Under another name, the later upload may not have been meant to replace the earlier.
      const std::string& later = newest[*brings.begin()];
      (firstNameOf(later, assignment) == name ? handin.repairs : handin.doubts)
          .push_back(fmt::format("Took {}, which was uploaded after {}.", later, file.name));
      continue;
    }
    brings.insert(name);
    for (const std::string& each : brings) {
      newest.try_emplace(each, file.name);
    }
    handin.add(*file.item, name);
    if (name != file.name) {
      handin.repairs.push_back(fmt::format("Read {} as {}.", file.name, name));
    }
  }
  handin.feedbackPath = canvasFeedbackPath(files, assignment);
  doubtMissingFiles(handin, files, assignment);
  return handin;
}

}  // namespace

Roster readCanvas(const Items& items, const Assignment& assignment) {
  std::map<std::string, std::vector<CanvasFile>> byUser;
  std::set<std::string> archives;
  Roster roster;
  for (const Item& item : items) {
    if (const std::optional<CanvasFile> file = canvasFile(item)) {
      std::vector<CanvasFile>& theirs = byUser[file->userId];
      if (!theirs.empty() && theirs[0].student != file->student) {
        return {};  // One number for two people is no id, but perhaps a year: ann_2031_12_24.zip.
      }
      theirs.push_back(*file);
      if (hasArchiveName(file->name)) {
        archives.insert(firstNameOf(file->name, assignment));
      }
      roster.claimed.insert(&item);
    }
  }
  for (const auto& [id, files] : byUser) {
    roster.handins.push_back(canvasHandin(files, assignment));
  }
  if (byUser.size() == 1 && archives.size() > 1) {
    return {};  // Not one student, but a common prefix: lab_3_1001_ann.zip, lab_3_1002_bo.zip.
  }
  return roster;
}

}  // namespace fenkit
