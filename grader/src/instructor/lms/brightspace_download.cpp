// Brightspace: "USERID-FOLDERID - NAME - Mar 2, 2026 505 PM", as a folder or before " - FILENAME".
// The date follows the site's language, and some sites put a student number before the name.
#include <fmt/format.h>

#include "instructor/lms/attempts.hpp"

namespace fenkit {
namespace {

struct BrightspaceStudent {
  Attempts attempts;
  std::map<Moment, std::string> folders;  // By attempt: its name, without that of any file.
};

Handin brightspaceHandin(const std::string& id, const std::string& name,
                         const BrightspaceStudent& student, const Assignment& assignment) {
  static const Pattern numbered(R"((?s)^([A-Za-z]{0,3}\d{4,}) - (.+)$)");
  const Strings parts = numbered.search(name).value_or(Strings{"", "", name});
  Handin handin;
  handin.id = id;
  handin.studentNumber = parts[1];
  handin.student = parts[2];
  const Moment graded = takeNewest(student.attempts, assignment, handin);
  handin.feedbackPath = student.folders.at(graded) + "/feedback.txt";
  return handin;
}

}  // namespace

Roster readBrightspace(const Items& items, const Assignment& assignment) {
  static const Pattern dated(
      R"((?s)^((\d+)-\d+ - (.+?) ?- ((?:(?:(?!- ).){5,25}? \d{4},?|\d{4}-\d\d-\d\d) \d\d?[:_.h]?\d\d)"
      R"((?:(?: |\xC2\xA0|\xE2\x80\xAF)?(?i:[AP]\.?M\.?))?))(?: ?- (.+))?$)");
  std::map<std::string, std::map<std::string, BrightspaceStudent>> byNumberAndName;
  Roster roster;
  for (const Item& item : items) {
    const Strings part = dated.search(item.name).value_or(Strings(6));
    const std::optional<Moment> time = readMoment(part[4]);
    if (time && (item.kind == Item::Kind::Folder || !part[5].empty())) {
      BrightspaceStudent& student = byNumberAndName[part[2]][part[3]];
      student.attempts[*time].emplace_back(&item, part[5]);
      student.folders[*time] = part[1];
      roster.claimed.insert(&item);
    } else if (item.name == "index.html") {
      roster.claimed.insert(&item);
    }
  }
  for (const auto& [id, byName] : byNumberAndName) {
    Strings names;
    for (const auto& [name, student] : byName) {
      roster.handins.push_back(brightspaceHandin(id, name, student, assignment));
      names.push_back(name);
    }
    if (names.size() > 1) {
      roster.warnings.push_back(fmt::format(
          "{} have the same number, {}. Each has a row, but it may be one student who was renamed.",
          joinWithAnd(names), id));
    }
  }
  return roster;
}

}  // namespace fenkit
