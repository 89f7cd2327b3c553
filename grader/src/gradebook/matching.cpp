#include "gradebook/matching.hpp"

#include "support/pattern.hpp"

namespace fenkit {
namespace {

// A spreadsheet drops an id's leading zeros, and may add separators or decimals.
std::string idKey(const std::string& id) {
  static const Pattern number(R"(^=?"?'?0*(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?"?$)");
  const std::optional<Strings> parts = number.search(trim(id));
  return parts ? folded((*parts)[1]) : lowerCase(composed(trim(id)));
}

// "Okonkwo, Mira" is also "Mira Okonkwo" and "okonkwomira".
Strings nameKeys(const std::string& name) {
  const size_t comma = name.find(',');
  if (comma != std::string::npos) {
    return {folded(name), folded(name.substr(comma) + name.substr(0, comma))};
  }
  const size_t space = std::min(name.rfind(' '), name.size());
  return {folded(name), folded(name.substr(space) + name.substr(0, space))};
}

class RowIndex {
 public:
  void add(const std::string& key, const StudentRow& row) {
    std::vector<const StudentRow*>& rows = rows_[key];
    if (!key.empty() && (rows.empty() || rows.back() != &row)) {
      rows.push_back(&row);
    }
  }

  std::vector<const StudentRow*> find(const std::string& key) const {
    const auto found = rows_.find(key);
    return found == rows_.end() ? std::vector<const StudentRow*>{} : found->second;
  }

 private:
  std::map<std::string, std::vector<const StudentRow*>> rows_;
};

}  // namespace

std::vector<Match> matchStudents(const Roster& roster, const GradebookLayout& layout) {
  const bool sameLms = roster.layout == layout.lms;
  // These number their users in their own way, which means nothing to another LMS.
  const bool privateIds = hasItem({"Canvas", "Moodle", "Brightspace"}, roster.layout);
  RowIndex ids;
  RowIndex names;
  RowIndex groups;
  for (const StudentRow& row : layout.students) {
    ids.add(sameLms || roster.layout == kFolderLayout ? idKey(row.id) : "", row);
    for (const std::string& id : privateIds ? Strings{} : row.otherIds) {
      ids.add(idKey(id), row);
      ids.add(contains(id, "@") ? lowerCase(id.substr(0, id.find('@'))) : "", row);
    }
    for (const std::string& key : nameKeys(row.name)) {
      names.add(key, row);
    }
    groups.add(sameLms ? folded(row.group) : "", row);
  }
  // A group's number could be some participant's too, so where there are groups, ids do not count.
  const bool byGroups = std::any_of(
      roster.handins.begin(), roster.handins.end(),
      [&](const Handin& handin) { return !groups.find(folded(handin.student)).empty(); });

  std::vector<Match> matches;
  for (const Handin& handin : roster.handins) {
    Match match = byGroups ? Match{Match::By::Group, groups.find(folded(handin.student))}
                           : Match{Match::By::Id, ids.find(idKey(handin.id))};
    if (match.rows.empty()) {
      match = {Match::By::Id, ids.find(idKey(handin.email))};
    }
    // Within one LMS, the same name under another id is another person.
    if (match.rows.empty() && !sameLms) {
      match = {Match::By::Name, names.find(folded(handin.student))};
    }
    matches.push_back(std::move(match));
  }
  return matches;
}

}  // namespace fenkit
