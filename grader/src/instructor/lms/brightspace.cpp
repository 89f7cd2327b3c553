// Brightspace: "USERID-FOLDERID - NAME - Mar 2, 2026 505 PM", as a folder or before " - FILENAME".
#include <fmt/format.h>

#include "instructor/lms/attempts.hpp"

namespace fenkit {

Reading readBrightspace(const Items& items, const Assignment& assignment) {
  static const std::string months = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
  static const Pattern dated(R"((?s)^(\d+)-\d+ - (.+?) - ()" + months +
                             R"()[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d))"
                             R"((?: |\xC2\xA0|\xE2\x80\xAF)?((?i:[AP]))(?i:M)(?: ?- (.+))?$)");
  std::map<std::string, std::pair<std::string, Attempts>> byUser;
  Reading reading;
  for (const Item& item : items) {
    const std::optional<Strings> parts = dated.search(item.name);
    if (parts && (item.kind == Item::Kind::Folder || !parts->back().empty())) {
      const Strings& part = *parts;
      const int hour = std::stoi(part[6]) % 12 + (lowerCase(part[8]) == "p" ? 12 : 0);
      const std::string time =
          fmt::format("{}-{:02}-{:02} {:02}:{}:00", part[5], months.find(part[3]) / 4 + 1,
                      std::stoi(part[4]), hour, part[7]);
      auto& [student, attempts] = byUser[part[1]];
      student = part[2];
      attempts[time].emplace_back(&item, part[9]);
      reading.claimed.insert(&item);
    } else if (item.name == "index.html") {
      reading.claimed.insert(&item);
    }
  }
  for (const auto& [id, theirs] : byUser) {
    Handin& handin = reading.handins.emplace_back();
    handin.student = theirs.first;
    handin.id = id;
    takeNewest(theirs.second, assignment, handin);
  }
  return reading;
}

}  // namespace fenkit
