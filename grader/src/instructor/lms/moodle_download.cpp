// Moodle: NAME_PARTICIPANTID_assignsubmission_file, as a folder or before each file's name.
#include <fmt/format.h>

#include "instructor/lms/roster.hpp"

namespace fenkit {

Roster readMoodle(const Items& items, const Assignment& /*assignment*/) {
  // The default group has no number.
  static const Pattern prefixed(R"((?s)^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$)");
  static const Pattern unwelcome(R"(_|^[.~])");
  std::map<std::pair<std::string, std::string>, Handin> byStudent;
  Roster roster;
  for (const Item& item : items) {
    const std::optional<Strings> parts = prefixed.search(item.name);
    if (!parts || (item.kind != Item::Kind::Folder && (*parts)[3].empty())) {
      continue;
    }
    Handin& handin = byStudent[{(*parts)[1], (*parts)[2]}];
    handin.student = (*parts)[1];
    handin.id = (*parts)[2];
    handin.timing.whatIsMissing =
        "Moodle tells it only in the worksheet: give that with --gradebook.";
    // Releases before 4.1 end the folder's name in an underscore, and want it back.
    if (!handin.id.empty()) {
      handin.feedbackPath = fmt::format("{}_{}_assignsubmission_file{}/feedback.txt",
                                        unwelcome.replace(handin.student, " "), handin.id,
                                        item.name.ends_with('_') ? "_" : "");
    }
    handin.add(item, (*parts)[3]);
    roster.claimed.insert(&item);
  }
  for (auto& [key, handin] : byStudent) {
    roster.handins.push_back(std::move(handin));
  }
  return roster;
}

}  // namespace fenkit
