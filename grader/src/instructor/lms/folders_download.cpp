// A folder or an archive for each student, named after them.
#include <fmt/format.h>

#include "instructor/lms/roster.hpp"
#include "support/pattern.hpp"

namespace fenkit {

Roster readFolders(const Items& items, const Assignment& /*assignment*/) {
  static const Pattern extension(R"((?i)(?<=.)(\.tar)?\.[^.]+$)");
  const auto studentOf = [](const Item& item) {
    return item.kind == Item::Kind::Folder ? item.name : extension.replace(item.name, "");
  };
  std::map<std::string, size_t> uses;
  for (const Item& item : items) {
    uses[studentOf(item)] += item.holdsFiles() ? 1U : 0U;
  }
  std::map<std::string, size_t> namesakes;
  Roster roster;
  for (const Item& item : items) {
    if (item.holdsFiles()) {
      Handin& handin = roster.handins.emplace_back();
      handin.student = studentOf(item);
      handin.id = uses[handin.student] > 1 ? item.name : handin.student;
      if (const size_t count = ++namesakes[handin.id]; count > 1) {
        roster.warnings.push_back(fmt::format(
            "Two folders or archives are called {0}, with the accents stored in different ways. "
            "The second has the id \"{0} ({1})\".",
            handin.id, count));
        handin.id += fmt::format(" ({})", count);
      }
      handin.add(item, item.name);
      roster.claimed.insert(&item);
    }
  }
  addClassroom50Scores(items, roster);
  return roster;
}

}  // namespace fenkit
