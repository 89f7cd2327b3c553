#include "instructor/gradebook/matching.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// "Okonkwo, Mira" is also "Mira Okonkwo" and "okonkwomira".
Strings nameKeys(const std::string& name) {
  const size_t comma = name.find(',');
  if (comma != std::string::npos) {
    return {folded(name), folded(name.substr(comma) + name.substr(0, comma))};
  }
  const size_t space = std::min(name.rfind(' '), name.size());
  return {folded(name), folded(name.substr(space) + name.substr(0, space))};
}

// In a file's name, Moodle drops some characters, and turns underscores into spaces.
std::string groupKey(const std::string& name) {
  static const Pattern dropped(R"([&<>"`|':\\/\x00-\x1f])");
  static const Pattern spaces("[_ ]+");
  return composed(trim(spaces.replace(dropped.replace(name, ""), " ")));
}

// A site may put a login before the name, and a zip may garble a letter. So one word is enough.
bool couldBeOneName(const std::string& one, const std::string& other) {
  static const Pattern separators(R"([\d,_/-])");
  std::set<std::string> words;
  for (const std::string& word : split(separators.replace(one, " "), ' ')) {
    words.insert(folded(word));
  }
  words.erase("");
  const Strings others = split(separators.replace(other, " "), ' ');
  return folded(separators.replace(one, "")) == folded(separators.replace(other, "")) ||
         std::any_of(others.begin(), others.end(),
                     [&](const std::string& word) { return words.contains(folded(word)); });
}

// The size of what every id starts with, up to a separator: "cs2-lab-" in cloned repositories.
size_t commonPrefixSize(const std::vector<Handin>& handins) {
  std::string prefix = handins.size() > 1 && !handins[1].gradebookRow ? handins[0].id : "";
  for (const Handin& handin : handins) {
    if (handin.gradebookRow) {
      continue;
    }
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

struct Match {
  RowOwner::By by = RowOwner::By::Id;
  Rows rows;  // More than one is ambiguous, unless they are a group.
  std::string objection{};

  bool isSure() const {
    return objection.empty() && (rows.size() == 1 || by == RowOwner::By::Group);
  }
};

class Matcher {
 public:
  Matcher(const Roster& roster, const GradebookLayout& layout)
      // Brightspace's export lacks the numbers of its own download.
      : sameIds_(roster.layout == layout.lms && layout.lms != "Brightspace"),
        bothMoodle_(sameIds_ && layout.lms == "Moodle"),
        // These number their users in their own way, which means nothing to another LMS.
        privateIds_(hasItem({"Canvas", "Moodle", "Brightspace"}, roster.layout)),
        prefixSize_(roster.layout == kFolderLayout ? commonPrefixSize(roster.handins) : 0) {
    for (const StudentRow& row : layout.students) {
      ids_.add(sameIds_ || roster.layout == kFolderLayout ? idKey(row.id) : "", row);
      for (const std::string& id : sameIds_ ? Strings{} : row.otherIds) {
        ids_.add(idKey(id), row);
        ids_.add(contains(id, "@") ? lowerCase(id.substr(0, id.find('@'))) : "", row);
      }
      for (const std::string& key : nameKeys(row.name)) {
        names_.add(key, row);
        loginsAndNames_.add(key.empty() ? "" : folded(row.id) + key, row);
      }
      for (const std::string& group : bothMoodle_ ? row.groups : Strings{}) {
        groups_.add(groupKey(group), row);
      }
    }
    // In a language that is not known, the groups' column is told by the names in it.
    byGroups_ =
        bothMoodle_ &&
        (layout.hasGroupColumn ||
         std::any_of(roster.handins.begin(), roster.handins.end(), [&](const Handin& handin) {
           return !handin.gradebookRow && !groups_.find(groupKey(handin.student)).empty() &&
                  !isNamedMember(handin);
         }));
  }

  Match match(const Handin& handin) const {
    if (byGroups_ && !isNamedMember(handin)) {
      return matchGroup(handin);
    }
    Match match = matchOne(handin);
    // A participant's number belongs to one assignment: with another's worksheet, it is chance.
    if (bothMoodle_ && match.rows.size() == 1 && match.rows[0]->name != match.rows[0]->identifier &&
        !couldBeOneName(handin.student, match.rows[0]->name + " " + match.rows[0]->identifier) &&
        !couldBeOneName(handin.student, match.rows[0]->name)) {
      match.objection = fmt::format("the worksheet has that number for {}", match.rows[0]->name);
    }
    return match;
  }

 private:
  // Older releases give each member of a group a folder: "GROUP-NAME_PARTICIPANTID".
  bool isNamedMember(const Handin& handin) const {
    const Rows rows = ids_.find(idKey(handin.id));
    if (rows.size() != 1) {
      return false;
    }
    const std::string name = groupKey(handin.student);
    const std::string own = groupKey(rows[0]->name);
    return name == own || name.ends_with("-" + own);
  }

  // Its number could be some participant's too, so only its name counts.
  Match matchGroup(const Handin& handin) const {
    Match match{RowOwner::By::Group, groups_.find(groupKey(handin.student))};
    Strings names;
    for (const StudentRow* row : match.rows) {
      for (const std::string& group : row->groups) {
        if (groupKey(group) == groupKey(handin.student)) {
          addOnce(names, group);
        }
      }
    }
    if (names.size() != 1) {
      match.objection = names.empty() ? "the worksheet has no group of that name"
                                      : "it could be the group " + join(names, " or ");
    }
    return match;
  }

  Rows byOwnId(const Handin& handin) const {
    if (privateIds_ && !sameIds_) {
      const Rows rows = ids_.find(idKey(handin.studentNumber));
      return rows.empty() ? loginsAndNames_.find(folded(handin.student)) : rows;
    }
    // Two sections can each have a folder of one name: "A/ann".
    const std::string id = handin.id.substr(handin.section.empty() ? 0 : handin.id.find('/') + 1);
    const Rows rows = handin.anonymous ? Rows{} : ids_.find(idKey(id));
    const std::string login = handin.id.substr(std::min(prefixSize_, handin.id.size()));
    const bool hasLogin =
        prefixSize_ > 0 && login.find_first_not_of("0123456789") != std::string::npos;
    return rows.empty() && hasLogin ? ids_.find(idKey(login)) : rows;
  }

  Match matchOne(const Handin& handin) const {
    const Rows namesakes =
        names_.find(folded(handin.realName.empty() ? handin.student : handin.realName));
    Rows rows = byOwnId(handin);
    // Evidence for another row makes it ambiguous: an id can be mistyped, or be another's login.
    const auto widenBy = [&](const Rows& evidence) {
      if (std::find_first_of(rows.begin(), rows.end(), evidence.begin(), evidence.end()) ==
          rows.end()) {
        append(rows, evidence);
      }
    };
    widenBy(ids_.find(idKey(handin.email)));
    if (sameIds_) {
      return {RowOwner::By::Id, rows};  // The same name under another id is another person.
    }
    if (!rows.empty()) {
      widenBy(namesakes);
      return {RowOwner::By::Id, rows};
    }
    const bool hasOtherAddress = namesakes.size() == 1 && !handin.email.empty() &&
                                 contains(join(namesakes[0]->otherIds, ""), "@");
    return {RowOwner::By::Name, hasOtherAddress ? Rows{} : namesakes};
  }

  bool sameIds_;
  bool bothMoodle_;
  bool privateIds_;
  bool byGroups_ = false;
  size_t prefixSize_;
  RowIndex ids_;
  RowIndex names_;
  RowIndex loginsAndNames_;
  RowIndex groups_;
};

// Empty for work that has its rows.
std::string remarkOn(const Handin& handin, const Match& match) {
  const std::string who = labelOf(handin.student, handin.id);
  if (!match.objection.empty()) {
    return fmt::format("{}: not entered, since {}.", who, match.objection);
  }
  if (match.rows.empty()) {
    return who + ": handed in work, but has no row.";
  }
  Strings candidates;
  for (const StudentRow* row : match.rows) {
    candidates.push_back(fmt::format("{} in row {}", labelOf(row->name, row->id), row->index + 1));
  }
  return match.isSure()
             ? ""
             : fmt::format("{}: not entered, since it could be {}.", who, join(candidates, " or "));
}

}  // namespace

RowOwners matchStudents(const Roster& roster, const GradebookLayout& layout) {
  const Matcher matcher(roster, layout);
  RowOwners owners{std::vector<RowOwner>(layout.students.size()), {}};
  std::set<std::string> placedTeams;  // The instructor has said whose their work is.
  for (size_t i = 0; i < roster.handins.size(); i++) {
    if (const std::optional<size_t> row = roster.handins[i].gradebookRow) {
      owners.rows[*row].handin = i;
      placedTeams.insert(roster.handins[i].team);
    }
  }
  placedTeams.erase("");

  std::map<const StudentRow*, std::vector<size_t>> claimants;
  std::vector<Match> matches;
  for (const Handin& handin : roster.handins) {
    const Match& match =
        matches.emplace_back(handin.gradebookRow ? Match() : matcher.match(handin));
    for (const StudentRow* row : match.objection.empty() ? match.rows : Rows{}) {
      claimants[row].push_back(matches.size() - 1);
    }
    if (const std::string remark = remarkOn(handin, match);
        !remark.empty() && !handin.gradebookRow && !placedTeams.contains(handin.team)) {
      owners.remarks.push_back(remark);
    }
  }

  for (size_t row = 0; row < layout.students.size(); row++) {
    RowOwner& owner = owners.rows[row];
    const std::vector<size_t>& claims = claimants[&layout.students[row]];
    if (owner.handin) {
      continue;
    }
    if (claims.size() == 1 && matches[claims[0]].isSure()) {
      owner = {claims[0], matches[claims[0]].by, ""};
    } else if (claims.size() != 1) {
      Strings names;
      for (const size_t i : claims) {
        names.push_back(labelOf(roster.handins[i].student, roster.handins[i].id));
      }
      owner.whyNone =
          claims.empty() ? "there is no submission" : "it could be " + join(names, " or ");
    }
  }
  return owners;
}

}  // namespace fenkit
