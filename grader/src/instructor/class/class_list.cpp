#include "instructor/class/class_list.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"

namespace fenkit {
namespace {

// A group's number, or one from another LMS, can be a row's id too.
std::string gradebookIdOf(const StudentRow& row) {
  return "gradebook-" + row.id;
}

}  // namespace

ClassList::ClassList(Roster roster, const GradebookLayout* gradebook, const Policy& policy)
    : roster_(std::move(roster)),
      gradebook_(gradebook),
      policy_(policy),
      members_(roster_.handins.size()) {
  const std::vector<RowOwner> owners =
      gradebook != nullptr ? matchStudents(roster_, *gradebook).rows : std::vector<RowOwner>();
  const std::vector<StudentRow> none;
  const std::vector<StudentRow>& listed = gradebook != nullptr ? gradebook->students : none;
  std::vector<std::vector<const StudentRow*>> rows(members_.size());
  std::set<size_t> groups;
  for (size_t row = 0; row < owners.size(); row++) {
    const std::optional<size_t> owner = owners[row].handin;
    if (owner) {
      rows[*owner].push_back(&listed[row]);
    }
    if (owner && owners[row].by == RowOwner::By::Group) {
      groups.insert(*owner);
    }
    if (!owner || groups.contains(*owner)) {
      absentees_.push_back({row, owner});
    }
  }

  std::set<std::string> ids;
  for (size_t i = 0; i < members_.size(); i++) {
    people_.push_back(takeRows(i, rows[i], groups.contains(i)));
    ids.insert(idKey(people_.back().id));
  }
  for (const Absentee& absentee : absentees_) {
    const StudentRow& row = listed[absentee.row];
    Person& person = people_.emplace_back();
    person = {ids.contains(idKey(row.id)) ? gradebookIdOf(row) : row.id,
              row.otherIds,
              {row.name.empty() ? row.id : row.name},
              false};
    person.otherIds.push_back(gradebookIdOf(row));
  }
}

Person ClassList::takeRows(size_t student, const std::vector<const StudentRow*>& rows,
                           bool isGroup) {
  Handin& handin = roster_.handins[student];
  Member& member = members_[student];
  Person person{handin.id.empty() ? handin.student : handin.id,
                {handin.email, handin.studentNumber},
                {},
                true};
  member.name = handin.realName.empty() ? handin.student : handin.realName;
  std::optional<int64_t> secondsLate;
  for (const StudentRow* row : rows) {
    if (!isGroup) {
      member.name = row->name.empty() ? member.name : row->name;
      append(person.otherIds, row->otherIds);
      append(person.otherIds, {row->id, gradebookIdOf(*row)});
    }
    handin.section = row->section.empty() ? handin.section : row->section;
    handin.submitted = handin.submitted.empty() ? row->submitted : handin.submitted;
    // One member's extension holds for the work of the group.
    if (row->secondsLate) {
      secondsLate = std::min(*row->secondsLate, secondsLate.value_or(INT64_MAX));
    }
    if (row->draft) {
      addOnce(member.checks,
              "Moodle has this as a draft that was not submitted. It is graded all the same.");
    }
  }
  settleLateness(student, secondsLate);
  person.names = {member.name, handin.student};
  return person;
}

void ClassList::settleLateness(size_t student, const std::optional<int64_t>& secondsByGradebook) {
  Handin& handin = roster_.handins[student];
  Member& member = members_[student];
  const std::optional<Moment> time = readMoment(handin.submitted);
  const std::optional<int> byTime =
      time && policy_.due ? std::optional(policy_.daysLate(time->secondsAfter(*policy_.due)))
                          : std::nullopt;
  if (secondsByGradebook) {
    handin.late = *secondsByGradebook > 0;
    member.daysLate = policy_.daysLate(*secondsByGradebook);
    if (byTime > 0 && *secondsByGradebook == 0) {
      member.checks.push_back(
          fmt::format("It is from {}, after the policy's `due`, but Moodle does not call it late, "
                      "so it counts as "
                      "on time. If there was no extension, give days_late.",
                      handin.submitted));
    }
  } else if (byTime) {
    handin.late = *byTime > 0;
    member.daysLate = byTime;
  } else if (handin.late) {
    member.daysLate = *handin.late ? 1 : 0;
  }
}

void ClassList::adjust(std::vector<Adjustment> adjustments) {
  const size_t handedIn = members_.size();
  for (size_t i = 0; i < adjustments.size(); i++) {
    Adjustment& adjustment = adjustments[i];
    if (i >= handedIn) {
      if (adjustment.isBlank()) {
        continue;
      }
      const Absentee& absentee = absentees_[i - handedIn];
      Handin& handin = roster_.handins.emplace_back();
      handin.student = people_[i].names[0];
      handin.id = people_[i].id;
      handin.section = gradebook_->students[absentee.row].section;
      handin.gradebookRow = absentee.row;
      members_.emplace_back().name = handin.student;
      // A member's own row changes only what it names of the group's.
      if (absentee.group && !adjustment.sameAs) {
        const Adjustment& ofGroup = members_[*absentee.group].adjustment;
        adjustment.sameAs = ofGroup.sameAs.value_or(*absentee.group);
        adjustment.set = adjustment.set || adjustment.add ? adjustment.set : ofGroup.set;
        adjustment.add = adjustment.add ? adjustment.add : ofGroup.add;
      }
    }
    const size_t student = i < handedIn ? i : members_.size() - 1;
    if (adjustment.sameAs) {
      std::string& team = roster_.handins[*adjustment.sameAs].team;
      team = team.empty() ? fmt::format("same_as {}", *adjustment.sameAs) : team;
      roster_.handins[student].team = team;
    }
    members_[student].adjustment = std::move(adjustment);
  }
}

std::vector<GradedStudent> ClassList::students() const {
  const Strings fileNames = fileNamesFor(roster_.handins);
  std::vector<GradedStudent> students(members_.size());
  for (size_t i = 0; i < students.size(); i++) {
    students[i].handin = &roster_.handins[i];
    students[i].name = members_[i].name;
    students[i].section = roster_.handins[i].section;
    students[i].fileName = fileNames[i];
    students[i].workOf = members_[i].adjustment.sameAs;
    students[i].doubts = members_[i].checks;
    students[i].checkAtAnyScore = !members_[i].checks.empty();
  }
  return students;
}

Circumstances ClassList::circumstancesOf(size_t student) const {
  Circumstances circumstances;
  circumstances.adjustment = members_[student].adjustment;
  const Member& author = members_[circumstances.adjustment.sameAs.value_or(student)];
  circumstances.daysLate = author.daysLate.value_or(0);
  // The work comes with its lateness, and so with its extension.
  if (circumstances.adjustment.sameAs) {
    circumstances.partner = author.name;
    std::optional<int>& days = circumstances.adjustment.daysLate;
    days = days ? days : author.adjustment.daysLate;
  }
  return circumstances;
}

Strings ClassList::warnings() const {
  Strings warnings = latenessWarnings();
  if (std::any_of(absentees_.begin(), absentees_.end(),
                  [](const Absentee& each) { return each.group; })) {
    warnings.emplace_back(
        "These are groups. An older Moodle takes a group's number in feedback.zip for a student's: "
        "read its list of changes before you confirm the upload.");
  }
  return warnings;
}

Strings ClassList::idleAdjustments(const std::vector<GradedStudent>& students) const {
  Strings warnings;
  for (size_t i = 0; i < students.size(); i++) {
    if (members_[i].adjustment.add && !students[i].grade.final) {
      warnings.push_back(labelOf(students[i].name, students[i].handin->id) +
                         ": add does nothing, since no work was graded. Use set.");
    }
  }
  return warnings;
}

Strings ClassList::latenessWarnings() const {
  size_t late = 0;
  Strings unknown;
  for (size_t i = 0; i < members_.size(); i++) {
    const Circumstances student = circumstancesOf(i);
    late += student.adjustment.daysLate.value_or(student.daysLate) > 0 ? 1U : 0U;
    if (!members_[i].daysLate && !student.adjustment.daysLate && !student.adjustment.sameAs &&
        !roster_.handins[i].gradebookRow) {
      unknown.push_back(members_[i].name);
    }
  }
  if (policy_.latePercentPerDay == 0) {
    return late == 0
               ? Strings{}
               : Strings{fmt::format("Lateness costs nothing, since the policy has no "
                                     "late_percent_per_day. {} late.",
                                     countOf(late, "student") + (late == 1 ? " was" : " were"))};
  }
  Strings warnings;
  const std::string lms = gradebook_ != nullptr ? gradebook_->lms : roster_.layout;
  if (late > 0 && (lms == "Canvas" || lms == "Moodle")) {
    warnings.push_back(fmt::format(
        "{0} can take points off for lateness too. If it does so for this assignment, switch that "
        "off or remove late_percent_per_day, or {1} will pay twice.",
        lms, countOf(late, "student")));
  }
  if (!unknown.empty()) {
    const bool hasTimes = std::any_of(roster_.handins.begin(), roster_.handins.end(),
                                      [](const Handin& each) { return !each.submitted.empty(); });
    warnings.push_back(fmt::format(
        "Nothing says whether these were late, so they count as on time: {}. {}", firstFew(unknown),
        hasTimes && !policy_.due     ? "The policy needs a `due`."
        : roster_.layout == "Moodle" ? "Moodle says it in the worksheet's Status, in English, "
                                       "German, French or Spanish: give that with --gradebook."
                                     : "Give days_late for any who were."));
  }
  return warnings;
}

}  // namespace fenkit
