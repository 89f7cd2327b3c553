#include "instructor/lms/roster.hpp"

#include <fmt/format.h>

#include <tuple>

#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxWrappers = 8;
constexpr size_t kMostFoldersInAProject = 9;

struct Lms {
  const char* name;
  Reading (*read)(const Items&, const Assignment&);
};

// A tie goes to the earlier. Canvas comes last, since its names have no word of their own.
constexpr Lms kLmsReaders[] = {{"Moodle", readMoodle},
                               {"Blackboard", readBlackboard},
                               {"Brightspace", readBrightspace},
                               {"Gradescope", readGradescope},
                               {"Canvas", readCanvas}};

Roster rosterFrom(const char* layout, Reading reading, const Items& items) {
  Roster roster{layout, std::move(reading.handins), {}};
  for (const Item& item : items) {
    if (!reading.claimed.contains(&item)) {
      roster.strays.push_back(item.name + (item.kind == Item::Kind::Folder ? "/"
                                           : item.kind == Item::Kind::Link ? " (a link)"
                                                                           : ""));
    }
  }
  return roster;
}

// An LMS must explain at least as many items as it leaves folders and archives unexplained.
std::optional<Roster> rosterOfAnLms(const Items& items, const Assignment& assignment) {
  std::optional<Roster> best;
  size_t mostClaimed = 0;
  for (const Lms& lms : kLmsReaders) {
    Reading reading = lms.read(items, assignment);
    const auto unexplained = std::count_if(items.begin(), items.end(), [&](const Item& item) {
      return item.holdsFiles() && !reading.claimed.contains(&item);
    });
    if (!reading.handins.empty() && reading.claimed.size() > mostClaimed &&
        reading.claimed.size() >= static_cast<size_t>(unexplained)) {
      mostClaimed = reading.claimed.size();
      best = rosterFrom(lms.name, std::move(reading), items);
    }
  }
  return best;
}

// Is this the inside of one student's folder?
bool isOneProject(const Items& items, const Assignment& assignment) {
  static const Strings projectFolders = {"exercises", "src", "include", "build"};
  return std::any_of(items.begin(), items.end(), [&](const Item& item) {
    return item.kind == Item::Kind::Folder ? hasItem(projectFolders, lowerCase(item.name))
                                           : couldBeAStudentFile(item.name, assignment);
  });
}

Roster rosterAt(const Items& items, Download& download, const Assignment& assignment,
                size_t wrappers) {
  if (std::optional<Roster> roster = rosterOfAnLms(items, assignment)) {
    return std::move(*roster);
  }
  Roster roster = rosterFrom(kFolderLayout, readFolders(items, assignment), items);
  if (roster.handins.size() != 1 || wrappers >= kMaxWrappers) {
    return roster;
  }
  // The only folder or archive is either a class of one or a wrapper around the class.
  const Item& only = *std::find_if(items.begin(), items.end(), std::mem_fn(&Item::holdsFiles));
  try {
    Strings leftOut;
    const Items inside = download.open(only, leftOut);
    Roster inner = rosterAt(inside, download, assignment, wrappers + 1);
    const size_t fewestStudents = isOneProject(inside, assignment) ? kMostFoldersInAProject + 1 : 2;
    if (inner.layout != kFolderLayout || inner.handins.size() >= fewestStudents) {
      append(inner.strays, leftOut);
      append(inner.strays, roster.strays);
      return inner;
    }
  } catch (const UsageError&) {
    return roster;  // Intake will name the cause in that student's row.
  }
  return roster;
}

}  // namespace

void Handin::add(const Item& item, const std::string& fileName) {
  problem = problem.empty() ? item.problem : problem;
  if (!item.path.empty()) {
    parts.push_back({item.kind == Item::Kind::Folder ? "" : fileName, item.path});
  }
  for (const UnpackedFile& file : item.inside) {
    problem = problem.empty() ? file.problem : problem;
    if (!file.path.empty()) {
      parts.push_back({file.name, file.path});
    }
  }
}

bool couldBeAStudentFile(const std::string& name, const Assignment& assignment) {
  return std::any_of(
      assignment.files.begin(), assignment.files.end(),
      [&](const StudentFile& file) { return looseName(file.name) == looseName(name); });
}

Roster readRoster(const fs::path& path, Download& download, const Assignment& assignment) {
  const Item whole{
      path, fs::is_directory(path) ? Item::Kind::Folder : Item::Kind::File, path, {}, ""};
  Strings leftOut;
  const Items items = download.open(whole, leftOut);
  Roster roster = rosterAt(items, download, assignment, 0);
  append(roster.strays, leftOut);
  if (roster.handins.empty()) {
    throw UsageError(
        fmt::format("Found no students in {}. {}", path.string(),
                    items.empty() ? "It is empty."
                    : isOneProject(items, assignment)
                        ? "It looks like one submission: use `grade` for that."
                        : "It has no folders or archives, and no LMS names its files like " +
                              items.front().name + "."));
  }
  std::stable_sort(roster.handins.begin(), roster.handins.end(),
                   [](const Handin& one, const Handin& other) {
                     return std::tuple(lowerCase(one.student), one.id) <
                            std::tuple(lowerCase(other.student), other.id);
                   });
  return roster;
}

}  // namespace fenkit
