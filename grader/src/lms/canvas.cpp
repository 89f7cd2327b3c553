// Canvas: NAME[_LATE]_USERID_FILEID_FILENAME, all in one folder.
#include <fmt/core.h>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "lms/roster.hpp"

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
  std::optional<Strings> parts = anonymous.search(item.name);
  parts = parts ? parts : named.search(item.name);
  if (!parts || item.kind == Item::Kind::Folder) {
    return std::nullopt;
  }
  const Strings& part = *parts;
  return CanvasFile{
      part[1].empty() ? "anon_" + part[3] : part[1], part[3],           !part[2].empty(),
      std::strtoull(part[4].c_str(), nullptr, 10),   part[5] + part[6], &item};
}

// Canvas adds -1, -2 and so on to a name that was handed in before, and in the end a UUID.
std::string firstNameOf(const std::string& name, const Assignment& assignment) {
  static const Pattern counter(
      R"(-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)((?:\.[A-Za-z][^.]*)+)$)");
  const std::string first = counter.replace(name, "$1");
  const bool expected = std::any_of(
      assignment.files.begin(), assignment.files.end(),
      [&](const StudentFile& file) { return looseName(file.name) == looseName(first); });
  return expected || hasArchiveName(first) ? first : name;
}

Handin canvasHandin(std::vector<CanvasFile> files, const Assignment& assignment) {
  std::stable_sort(files.begin(), files.end(), [](const CanvasFile& one, const CanvasFile& other) {
    return one.fileId > other.fileId;
  });
  Handin handin;
  handin.student = files[0].student;
  handin.id = files[0].userId;
  handin.late = files[0].late;
  std::map<std::string, std::string> newest;
  for (const CanvasFile& file : files) {
    const std::string name = firstNameOf(file.name, assignment);
    if (!newest.try_emplace(name, file.name).second) {
      handin.repairs.push_back(
          fmt::format("Took {}, which was uploaded after {}.", newest[name], file.name));
      continue;
    }
    handin.add(*file.item, name);
    if (name != file.name) {
      handin.repairs.push_back(fmt::format("Read {} as {}.", file.name, name));
    }
  }
  return handin;
}

}  // namespace

Reading readCanvas(const Items& items, const Assignment& assignment) {
  std::map<std::string, std::vector<CanvasFile>> byUser;
  Reading reading;
  for (const Item& item : items) {
    if (const std::optional<CanvasFile> file = canvasFile(item)) {
      std::vector<CanvasFile>& theirs = byUser[file->userId];
      if (!theirs.empty() && theirs[0].student != file->student) {
        return {};  // One number for two people is no id, but perhaps a year: ann_2031_12_24.zip.
      }
      theirs.push_back(*file);
      reading.claimed.insert(&item);
    }
  }
  for (const auto& [id, files] : byUser) {
    reading.handins.push_back(canvasHandin(files, assignment));
  }
  const auto isArchive = [](const UploadPart& part) { return hasArchiveName(part.name); };
  if (reading.handins.size() == 1 && std::count_if(reading.handins[0].parts.begin(),
                                                   reading.handins[0].parts.end(), isArchive) > 1) {
    return {};  // Not one student, but a common prefix: lab_3_1001_ann.zip, lab_3_1002_bo.zip.
  }
  return reading;
}

}  // namespace fenkit
