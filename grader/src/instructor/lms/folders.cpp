// A folder or an archive for each student, named after them.
#include "instructor/lms/roster.hpp"
#include "support/pattern.hpp"

namespace fenkit {

Reading readFolders(const Items& items, const Assignment& /*assignment*/) {
  static const Pattern extension(R"((?i)(?<=.)(\.tar)?\.[^.]+$)");
  const auto studentOf = [](const Item& item) {
    return item.kind == Item::Kind::Folder ? item.name : extension.replace(item.name, "");
  };
  std::map<std::string, size_t> uses;
  for (const Item& item : items) {
    uses[studentOf(item)] += item.holdsFiles() ? 1U : 0U;
  }
  Reading reading;
  for (const Item& item : items) {
    if (item.holdsFiles()) {
      Handin& handin = reading.handins.emplace_back();
      handin.student = studentOf(item);
      handin.id = uses[handin.student] > 1 ? item.name : handin.student;
      handin.add(item, item.name);
      reading.claimed.insert(&item);
    }
  }
  return reading;
}

}  // namespace fenkit
