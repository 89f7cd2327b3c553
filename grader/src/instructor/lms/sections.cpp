// Tells a folder for each section from a folder for each student.
#include <fmt/format.h>

#include "instructor/lms/attempts.hpp"
#include "instructor/lms/lms.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostSections = 30;

// Most likely it is one student's, so it is unpacked only if it is within a student's limits.
bool isCheapToOpen(const Item& item) {
  if (item.kind == Item::Kind::Folder) {
    return true;
  }
  size_t entries = 0;
  size_t bytes = 0;
  try {
    ArchiveReader reader(item.path);
    while (const std::optional<ArchiveEntry> entry = reader.next()) {
      bytes += std::min(entry->size, kMaxUnpackedBytes + 1);
      if (++entries > kMaxUploadEntries || bytes > kMaxUnpackedBytes) {
        return false;
      }
    }
  } catch (const ArchiveError&) {
    return false;
  }
  return true;
}

// The students in a folder or an archive, if it is not one student's work.
std::optional<Roster> sectionIn(const Item& item, Download& download,
                                const Assignment& assignment) {
  static const Pattern version(
      R"((?i)^(v|ver|version|part|step|try|attempt|hw|lab|old|new|final|fixed|draft|backup|copy|)"
      R"(first|second|submission|solutions?|starter)([-_ ]?\d*)$)");
  Strings leftOut;
  Items inside;
  try {
    inside = isCheapToOpen(item) ? download.open(item, leftOut) : Items();
  } catch (const UsageError&) {
    return std::nullopt;  // Intake will name the cause in that student's row.
  }
  std::optional<Roster> roster = rosterOfAnLms(inside, assignment);
  if (!roster) {
    const auto holdsWork = [&](const Item& each) {
      const auto files = each.holdsFiles()
                             ? assignmentFilesIn(handinFrom({{&each, each.name}}), assignment)
                             : std::nullopt;
      return files && !files->empty() && !version.foundIn(fs::path(each.name).stem().string());
    };
    if (isOneProject(inside, assignment) || std::ranges::none_of(inside, holdsWork)) {
      return std::nullopt;
    }
    roster = rosterAs(kFolders, inside, assignment);
  }
  append(roster->strays, leftOut);
  return roster;
}

// A student may hand in two copies, or a folder in a folder. So most items must hold several
// students, and under names that the others do not have.
bool areSections(const std::vector<std::optional<Roster>>& parts, const Assignment& assignment) {
  std::set<const Lms*> layouts;
  std::set<std::string> ids;
  size_t students = 0;
  size_t crowded = 0;
  for (const std::optional<Roster>& part : parts) {
    layouts.insert(part ? part->lms : &kFolders);
    size_t withWork = 0;
    for (const Handin& handin : part ? part->handins : std::vector<Handin>()) {
      ids.insert(handin.id);
      students++;
      withWork += assignmentFilesIn(handin, assignment) != std::set<std::string>() ? 1U : 0U;
    }
    crowded += part && (withWork > 1 || part->lms != &kFolders) ? 1U : 0U;
  }
  const bool allHoldStudents =
      std::ranges::all_of(parts, [](const auto& part) { return part.has_value(); });
  return layouts.size() == 1 && crowded * 2 >= parts.size() + (allHoldStudents ? 0 : 1) &&
         ids.size() * 2 > students;
}

}  // namespace

Roster withSections(Roster folders, const Items& items, Download& download,
                    const Assignment& assignment) {
  std::vector<std::optional<Roster>> parts;
  size_t students = 0;
  for (const Item& item : items) {
    if (folders.handins.size() > kMostSections || students * 2 >= folders.handins.size()) {
      return folders;
    }
    if (item.holdsFiles()) {
      students += parts.emplace_back(sectionIn(item, download, assignment)) ? 0U : 1U;
    }
  }
  if (!areSections(parts, assignment)) {
    return folders;
  }
  Roster all{&kFolders, {}, folders.strays};
  Strings sections;
  std::map<std::string, size_t> uses;
  for (size_t i = 0; i < parts.size(); i++) {
    if (!parts[i]) {
      all.handins.push_back(folders.handins[i]);
      continue;
    }
    const std::string& section = sections.emplace_back(folders.handins[i].student);
    all.lms = parts[i]->lms;
    append(all.warnings, parts[i]->warnings);
    for (const std::string& stray : parts[i]->strays) {
      all.strays.push_back(fmt::format("{}/{}", section, stray));
    }
    for (Handin& handin : parts[i]->handins) {
      handin.section = section;
      uses[handin.id]++;
      all.handins.push_back(std::move(handin));
    }
  }
  for (Handin& handin : all.handins) {
    if (all.lms == &kFolders && uses[handin.id] > 1) {
      handin.id = handin.section + "/" + handin.id;
    }
  }
  all.warnings.push_back("Took " + firstFew(sections) + " to be sections, not students.");
  return all;
}

}  // namespace fenkit
