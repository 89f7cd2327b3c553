#include "instructor/gradebook/matching.hpp"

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

// Moodle turns the underscores of a name into spaces.
std::string groupKey(const std::string& name) {
  return composed(trim(replaceAll(name, "_", " ")));
}

// The size of what every id starts with, up to a separator: "cs2-lab-" in cloned repositories.
size_t commonPrefixSize(const std::vector<Handin>& handins) {
  std::string prefix = handins.size() > 1 ? handins[0].id : "";
  for (const Handin& handin : handins) {
    prefix.erase(
        std::mismatch(prefix.begin(), prefix.end(), handin.id.begin(), handin.id.end()).first,
        prefix.end());
  }
  return prefix.find_last_of("-_") + 1;
}

using Rows = std::vector<const StudentRow*>;

class RowIndex {
 public:
  void add(const std::string& key, const StudentRow& row) {
    Rows& rows = rows_[key];
    if (!key.empty() && (rows.empty() || rows.back() != &row)) {
      rows.push_back(&row);
    }
  }

  Rows find(const std::string& key) const {
    const auto found = rows_.find(key);
    return found == rows_.end() ? Rows{} : found->second;
  }

 private:
  std::map<std::string, Rows> rows_;
};

class Matcher {
 public:
  Matcher(const Roster& roster, const GradebookLayout& layout)
      : sameLms_(roster.layout == layout.lms),
        prefixSize_(roster.layout == kFolderLayout ? commonPrefixSize(roster.handins) : 0) {
    // These number their users in their own way, which means nothing to another LMS.
    const bool privateIds = hasItem({"Canvas", "Moodle", "Brightspace"}, roster.layout);
    for (const StudentRow& row : layout.students) {
      ids_.add(sameLms_ || roster.layout == kFolderLayout ? idKey(row.id) : "", row);
      for (const std::string& id : privateIds ? Strings{} : row.otherIds) {
        ids_.add(idKey(id), row);
        ids_.add(contains(id, "@") ? lowerCase(id.substr(0, id.find('@'))) : "", row);
      }
      for (const std::string& key : nameKeys(row.name)) {
        names_.add(key, row);
      }
      for (const std::string& group : sameLms_ ? row.groups : Strings{}) {
        groups_.add(groupKey(group), row);
      }
    }
  }

  Rows groupOf(const Handin& handin) const { return groups_.find(groupKey(handin.student)); }

  Match matchOne(const Handin& handin) const {
    const Rows namesakes = names_.find(folded(handin.student));
    Rows rows = handin.anonymous ? Rows{} : ids_.find(idKey(handin.id));
    const std::string login = handin.id.substr(std::min(prefixSize_, handin.id.size()));
    if (rows.empty() && prefixSize_ > 0 &&
        login.find_first_not_of("0123456789") != std::string::npos) {
      rows = ids_.find(idKey(login));
    }
    // Evidence for another row makes it ambiguous: an id can be mistyped, or be another's login.
    const auto widenBy = [&](const Rows& evidence) {
      if (std::find_first_of(rows.begin(), rows.end(), evidence.begin(), evidence.end()) ==
          rows.end()) {
        append(rows, evidence);
      }
    };
    widenBy(ids_.find(idKey(handin.email)));
    if (sameLms_) {
      return {Match::By::Id, rows};  // The same name under another id is another person.
    }
    if (!rows.empty()) {
      widenBy(namesakes);
      return {Match::By::Id, rows};
    }
    const bool hasOtherAddress = namesakes.size() == 1 && !handin.email.empty() &&
                                 contains(join(namesakes[0]->otherIds, ""), "@");
    return {Match::By::Name, hasOtherAddress ? Rows{} : namesakes};
  }

 private:
  bool sameLms_;
  size_t prefixSize_;
  RowIndex ids_;
  RowIndex names_;
  RowIndex groups_;
};

}  // namespace

std::vector<Match> matchStudents(const Roster& roster, const GradebookLayout& layout) {
  const Matcher matcher(roster, layout);
  // A group's number could be some participant's too, so where there are groups, ids do not count.
  const bool byGroups =
      std::any_of(roster.handins.begin(), roster.handins.end(), [&](const Handin& handin) {
        const Rows own = matcher.matchOne(handin).rows;
        return !matcher.groupOf(handin).empty() &&
               (own.empty() || folded(own[0]->name) != folded(handin.student));
      });
  std::vector<Match> matches;
  for (const Handin& handin : roster.handins) {
    matches.push_back(byGroups ? Match{Match::By::Group, matcher.groupOf(handin)}
                               : matcher.matchOne(handin));
  }
  return matches;
}

}  // namespace fenkit
