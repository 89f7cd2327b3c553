// Classroom 50: a clone CLASSROOM-ASSIGNMENT-USERNAME for each student, and scores.csv, which has a
// row for each attempt, the newest first.
#include "instructor/lms/lms.hpp"
#include "instructor/sheet/sheet_file.hpp"

namespace fenkit {
namespace {

// Each part of a clone's name can hold hyphens. So this is the start that most usernames explain.
std::string clonePrefix(const std::vector<Handin>& handins,
                        const std::map<std::string, size_t>& rowsByUsername) {
  std::map<std::string, size_t> votes = {{"", 0}};
  for (const Handin& handin : handins) {
    const std::string name = lowerCase(handin.student);
    for (size_t end = name.find('-'); end != std::string::npos; end = name.find('-', end + 1)) {
      votes[name.substr(0, end + 1)] += rowsByUsername.count(name.substr(end + 1));
    }
  }
  return std::max_element(
             votes.begin(), votes.end(),
             [](const auto& one, const auto& other) { return one.second < other.second; })
      ->first;
}

}  // namespace

void addClassroom50Scores(const Items& items, Roster& roster) {
  const auto scores = std::ranges::find_if(items, [](const Item& item) {
    return item.name == "scores.csv" && item.kind == Item::Kind::File;
  });
  if (scores == items.end()) {
    return;
  }
  const SheetFile file(readInstructorFile(scores->path), scores->name);
  const Sheet* sheet = file.find([](const Sheet& each, size_t row) {
    return row == 0 && columnNamed(each, row, {"username"}) && columnNamed(each, row, {"datetime"});
  });
  if (sheet == nullptr) {
    return;
  }
  roster.claimed.insert(&*scores);
  const Headings headings{*sheet, 0};
  const auto cell = [&](size_t row, const char* name) {
    return headings.cell(row, headings.find({name}));
  };
  std::map<std::string, size_t> newest;
  for (size_t row = 1; row < sheet->rowCount(); row++) {
    newest.try_emplace(lowerCase(cell(row, "username")), row);
  }
  const std::string prefix = clonePrefix(roster.handins, newest);
  for (Handin& handin : roster.handins) {
    const std::string name = lowerCase(handin.student);
    const auto found =
        name.starts_with(prefix) ? newest.find(name.substr(prefix.size())) : newest.end();
    if (found == newest.end()) {
      continue;
    }
    const size_t row = found->second;
    handin.realName = trim(cell(row, "first_name") + " " + cell(row, "last_name"));
    handin.email = cell(row, "email");
    handin.section = cell(row, "section");
    handin.timing.submitted = readMoment(cell(row, "datetime"));
    if (const std::string late = folded(cell(row, "late")); !late.empty()) {
      handin.timing.isLate = hasItem({"true", "yes", "1", "late"}, late);
    }
  }
}

}  // namespace fenkit
