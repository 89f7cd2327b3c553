#include "instructor/lms/roster.hpp"

#include <fmt/format.h>

#include <tuple>

#include "instructor/lms/lms.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxWrappers = 8;
constexpr size_t kMostFoldersInAProject = 9;

// A tie goes to the earlier. Canvas comes last, since its names have no word of their own.
const Lms* const kLmsInOrder[] = {&kMoodle, &kBlackboard, &kBrightspace, &kGradescope, &kCanvas};

// Taken as plain folders, each attempt would be a student. As strays, they would not be graded.
void warnOfNearMisses(Roster& roster, const Items& items) {
  for (const Lms* lms : kLmsInOrder) {
    const Pattern lookalike(lms->lookalike);
    Strings names;
    for (const Item& item : items) {
      if ((roster.lms == &kFolders || !roster.claimed.contains(&item)) &&
          lookalike.foundIn(item.name)) {
        names.push_back(item.name);
      }
    }
    if (!names.empty()) {
      roster.warnings.push_back(fmt::format(
          "{} nearly {} {}'s layout, but could not be read as that: \"{}\"{}. It expects \"{}\".",
          countOf(names.size(), "name"), names.size() == 1 ? "fits" : "fit", lms->name, names[0],
          names.size() == 1 ? "" : " is one", lms->example));
    }
  }
}

Roster rosterAt(const Items& items, Download& download, const Assignment& assignment,
                size_t wrappers) {
  if (std::optional<Roster> roster = rosterOfAnLms(items, assignment)) {
    return std::move(*roster);
  }
  Roster roster = rosterAs(kFolders, items, assignment);
  if (roster.handins.size() > 1) {
    return withSections(std::move(roster), items, download, assignment);
  }
  if (roster.handins.size() != 1 || wrappers >= kMaxWrappers) {
    return roster;
  }
  // The only folder or archive is either a class of one or a wrapper around the class.
  const Item& only = *std::ranges::find_if(items, &Item::holdsFiles);
  try {
    Strings leftOut;
    const Items inside = download.open(only, leftOut);
    Roster inner = rosterAt(inside, download, assignment, wrappers + 1);
    const size_t fewestStudents = isOneProject(inside, assignment) ? kMostFoldersInAProject + 1 : 2;
    if (inner.lms != &kFolders || !inner.warnings.empty() ||
        inner.handins.size() >= fewestStudents) {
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

Roster rosterAs(const Lms& lms, const Items& items, const Assignment& assignment) {
  Roster roster = lms.readDownload(items, assignment);
  roster.lms = &lms;
  warnOfNearMisses(roster, items);
  for (const Item& item : items) {
    if (!roster.claimed.contains(&item)) {
      roster.strays.push_back(item.name + (item.kind == Item::Kind::Folder ? "/"
                                           : item.kind == Item::Kind::Link ? " (a link)"
                                                                           : ""));
    }
  }
  return roster;
}

std::optional<Roster> rosterOfAnLms(const Items& items, const Assignment& assignment) {
  std::optional<Roster> best;
  size_t mostClaimed = 0;
  for (const Lms* lms : kLmsInOrder) {
    Roster roster = rosterAs(*lms, items, assignment);
    const auto unexplained = std::ranges::count_if(items, [&](const Item& item) {
      return item.holdsFiles() && !roster.claimed.contains(&item);
    });
    if (!roster.handins.empty() && roster.claimed.size() > mostClaimed &&
        roster.claimed.size() >= static_cast<size_t>(unexplained)) {
      mostClaimed = roster.claimed.size();
      best = std::move(roster);
    }
  }
  return best;
}

bool isOneProject(const Items& items, const Assignment& assignment) {
  static const Strings projectFolders = {"exercises", "src", "include", "build"};
  return std::ranges::any_of(items, [&](const Item& item) {
    return item.kind == Item::Kind::Folder ? hasItem(projectFolders, lowerCase(item.name))
                                           : couldBeAStudentFile(item.name, assignment);
  });
}

void Handin::add(const Item& item, const std::string& fileName) {
  problem = problem.empty() ? item.problem : problem;
  if (!item.path.empty()) {
    parts.push_back({item.kind == Item::Kind::Folder ? "" : fileName, item.path});
  }
  for (const Item& file : item.inside) {
    problem = problem.empty() ? file.problem : problem;
    if (!file.path.empty()) {
      parts.push_back({composed(file.name), file.path});
    }
  }
}

std::optional<Submission> Handin::submission(const Assignment& assignment) const {
  try {
    return problem.empty() ? std::optional(findSubmission(readUpload(parts), assignment))
                           : std::nullopt;
  } catch (const NoFiles&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

bool couldBeAStudentFile(const std::string& name, const Assignment& assignment) {
  return std::ranges::any_of(assignment.files, [&](const StudentFile& file) {
    return looseName(file.name) == looseName(name);
  });
}

Roster readRoster(const fs::path& path, Download& download, const Assignment& assignment) {
  const Item whole{path, fs::is_directory(path) ? Item::Kind::Folder : Item::Kind::File, path};
  Strings leftOut;
  const Items items = download.open(whole, leftOut);
  Roster roster = rosterAt(items, download, assignment, 0);
  append(roster.strays, leftOut);
  roster.claimed.clear();  // The items end here.
  if (roster.handins.empty()) {
    throw UsageError(fmt::format(
        "Found no students in {}. {}", path.string(),
        !roster.warnings.empty() ? roster.warnings[0]
        : items.empty()
            ? leftOut.empty() ? "It is empty." : "It has only " + firstFew(leftOut) + "."
        : isOneProject(items, assignment)
            ? "It looks like one submission: use `grade` for that."
            : "It has no folders or archives, and no LMS names its files like " +
                  items.front().name + "."));
  }
  std::ranges::stable_sort(roster.handins, [](const Handin& one, const Handin& other) {
    return std::tuple(lowerCase(one.student), one.id) <
           std::tuple(lowerCase(other.student), other.id);
  });
  return roster;
}

}  // namespace fenkit
