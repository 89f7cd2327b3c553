// Joins the download and the gradebook. It never picks among several whom a row could mean.
#include <fmt/format.h>

#include "instructor/lms/lms.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "instructor/students/student_index.hpp"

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
         std::ranges::any_of(others,
                             [&](const std::string& word) { return words.contains(folded(word)); });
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

using Rows = std::vector<const GradebookRow*>;
using RowIndex = KeyIndex<const GradebookRow>;

struct Match {
  enum class By { Id, Group, Name };

  By by = By::Id;
  Rows rows;  // More than one is ambiguous, unless they are a group.
  std::string objection{};

  bool isSure() const { return objection.empty() && (rows.size() == 1 || by == By::Group); }
};

class Matcher {
 public:
  Matcher(const Roster& roster, const Gradebook& book)
      : sameIds_(roster.lms == book.lms && book.lms->exportHasDownloadIds),
        byParticipants_(sameIds_ && book.lms->numbersParticipants),
        privateIds_(roster.lms->hasPrivateIds),
        prefixSize_(roster.lms == &kFolders ? commonPrefixSize(roster.handins) : 0) {
    for (const GradebookRow& row : book.rows) {
      ids_.add(sameIds_ || roster.lms == &kFolders ? idKey(row.id) : "", row);
      for (const std::string& id : sameIds_ ? Strings{} : row.otherIds) {
        ids_.add(idKey(id), row);
        ids_.add(contains(id, "@") ? lowerCase(id.substr(0, id.find('@'))) : "", row);
      }
      for (const std::string& key : nameKeys(row.name)) {
        names_.add(key, row);
        loginsAndNames_.add(key.empty() ? "" : folded(row.id) + key, row);
      }
      for (const std::string& group : byParticipants_ ? row.groups : Strings{}) {
        groups_.add(groupKey(group), row);
      }
    }
    // In a language that is not known, the groups' column is told by the names in it.
    byGroups_ =
        byParticipants_ &&
        (book.hasGroupColumn || std::ranges::any_of(roster.handins, [&](const Handin& handin) {
           return !groups_.find(groupKey(handin.student)).empty() && !isNamedMember(handin);
         }));
  }

  Match match(const Handin& handin) const {
    if (byGroups_ && !isNamedMember(handin)) {
      return matchGroup(handin);
    }
    Match match = matchOne(handin);
    // A participant's number belongs to one assignment: with another's worksheet, it is chance.
    if (byParticipants_ && match.rows.size() == 1 &&
        match.rows[0]->name != match.rows[0]->identifier &&
        !couldBeOneName(handin.student, match.rows[0]->name + " " + match.rows[0]->identifier) &&
        !couldBeOneName(handin.student, match.rows[0]->name)) {
      match.objection = fmt::format("the worksheet has that number for {}", match.rows[0]->name);
    }
    return match;
  }

  // An older Moodle takes the number in a group's feedback for a participant's.
  bool feedbackCouldGoAstray(const Handin& handin, const Match& match) const {
    const Rows others = ids_.find(idKey(handin.id));
    return match.by == Match::By::Group && !others.empty() &&
           std::count(match.rows.begin(), match.rows.end(), others[0]) == 0;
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
    Match match{Match::By::Group, groups_.find(groupKey(handin.student))};
    Strings names;
    for (const GradebookRow* row : match.rows) {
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

  bool sameIds_;
  bool byParticipants_;
  bool privateIds_;
  bool byGroups_ = false;
  size_t prefixSize_;
  RowIndex ids_;
  RowIndex names_;
  RowIndex loginsAndNames_;
  RowIndex groups_;
};

// Empty for work that has its rows.
std::string whyNotEntered(const Match& match) {
  Strings candidates;
  for (const GradebookRow* row : match.rows) {
    candidates.push_back(fmt::format("{} in row {}", labelOf(row->name, row->id), row->index + 1));
  }
  return !match.objection.empty() ? "not entered, since " + match.objection
         : match.rows.empty()     ? "handed in work, but has no row"
         : match.isSure()         ? ""
                                  : "not entered, since it could be " + join(candidates, " or ");
}

Student studentWhoHandedIn(const Handin& handin, const Policy& policy) {
  Student student;
  student.name = handin.realName.empty() ? handin.student : handin.realName;
  student.id = handin.id.empty() ? handin.student : handin.id;
  student.otherIds = {handin.email, handin.studentNumber};
  student.section = handin.section;
  student.handin = handin;
  student.lateness = latenessOf(handin.timing, policy);
  return student;
}

// A group's number, or one from another LMS, can be a row's id too.
std::string gradebookIdOf(const GradebookRow& row) {
  return "gradebook-" + row.id;
}

void giveRow(Student& student, const GradebookRow& row) {
  student.row = &row;
  student.name = row.name.empty() ? student.name : row.name;
  append(student.otherIds, row.otherIds);
  append(student.otherIds, {row.id, gradebookIdOf(row)});
}

// `rows` has the student's own, or one for each member of the group.
void learnFromRows(Student& author, const Rows& rows, bool isFromThatLms, const Policy& policy) {
  // One member's extension holds for the work of the group. What is not known comes after that.
  const auto rank = [](const Lateness& each) { return each.days ? 2 * *each.days : 1; };
  std::optional<Lateness> least;
  for (const GradebookRow* row : rows) {
    author.section = row->section.empty() ? author.section : row->section;
    if (row->isDraft) {
      author.addCheck(
          "Moodle has this as a draft that was not submitted. It is graded all the same.");
    }
    if (isFromThatLms && row->timing &&
        (!least || rank(latenessOf(*row->timing, policy)) < rank(*least))) {
      least = latenessOf(*row->timing, policy);
      author.handin.timing = *row->timing;
    }
  }
  author.lateness = least.value_or(author.lateness);
}

// Gives each row to the one student whose it is, or else adds a student for it.
void addRows(std::vector<Student>& students, const Roster& roster, const Gradebook& book,
             const Policy& policy) {
  const Matcher matcher(roster, book);
  std::map<const GradebookRow*, std::vector<std::pair<Student*, Match>>> claims;
  std::set<std::string> ids;
  students.reserve(students.size() + book.rows.size());  // They point to each other.
  for (Student& student : students) {
    const Match match = matcher.match(student.handin);
    for (const GradebookRow* row : match.objection.empty() ? match.rows : Rows{}) {
      claims[row].emplace_back(&student, match);
    }
    learnFromRows(student, match.isSure() ? match.rows : Rows{}, roster.lms == book.lms, policy);
    student.mismatch = whyNotEntered(match);
    student.isGroup = match.by == Match::By::Group;
    if (matcher.feedbackCouldGoAstray(student.handin, match)) {
      student.handin.feedbackPath.clear();
    }
    ids.insert(idKey(student.id));
  }
  for (const GradebookRow& row : book.rows) {
    const auto& claimants = claims[&row];
    const bool isSure = claimants.size() == 1 && claimants[0].second.isSure();
    if (isSure && claimants[0].second.by != Match::By::Group) {
      giveRow(*claimants[0].first, row);
      claimants[0].first->isMatchedByName = claimants[0].second.by == Match::By::Name;
      continue;
    }
    Student& student = students.emplace_back();
    student.name = row.id;
    giveRow(student, row);
    student.handin.student = student.name;
    student.handin.id = student.id = ids.contains(idKey(row.id)) ? gradebookIdOf(row) : row.id;
    student.section = row.section;
    student.isInDownload = false;
    student.group = isSure ? claimants[0].first : nullptr;
    Strings names;
    for (const auto& [claimant, match] : claimants) {
      names.push_back(labelOf(claimant->handin.student, claimant->handin.id));
    }
    student.mismatch = names.empty() ? "left as it was, since there is no submission"
                       : names.size() > 1
                           ? "left as it was, since it could be " + join(names, " or ")
                           : "";
  }
}

}  // namespace

std::vector<Student> matchStudents(const Roster& roster, const Gradebook* book,
                                   const Policy& policy) {
  std::vector<Student> students;
  students.reserve(roster.handins.size());
  for (const Handin& handin : roster.handins) {
    students.push_back(studentWhoHandedIn(handin, policy));
  }
  if (book != nullptr) {
    addRows(students, roster, *book, policy);
  }
  giveFileNames(students);
  return students;
}

}  // namespace fenkit
