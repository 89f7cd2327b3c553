// Who is in the class, and all but their work that bears on their grades. It joins the download,
// the gradebook and the adjustments.
#pragma once

#include "instructor/class/class_result.hpp"

namespace fenkit {

class ClassList {
 public:
  // `gradebook` may be null.
  ClassList(Roster roster, const GradebookLayout* gradebook, const Policy& policy);

  // Everyone who handed in, and then the rest of the gradebook.
  const std::vector<Person>& people() const { return people_; }

  // Takes one for each of people(). Those of the rest who have any join the roster.
  void adjust(std::vector<Adjustment> adjustments);

  const Roster& roster() const { return roster_; }

  // For each of the roster's students. They point into this list, and have no record yet.
  std::vector<GradedStudent> students() const;
  Circumstances circumstancesOf(size_t student) const;

  // Where the policy or an upload may not do what the instructor expects.
  Strings warnings() const;
  // The same for rows that add to a grade where there is none.
  Strings idleAdjustments(const std::vector<GradedStudent>& students) const;

 private:
  // What is known of one of the roster's students besides their Handin.
  struct Member {
    std::string name;
    std::optional<int> daysLate;  // By the download or the gradebook, if either says.
    Strings checks;
    Adjustment adjustment;
  };

  // A student whom only the gradebook lists by themselves.
  struct Absentee {
    size_t row;
    std::optional<size_t> group;
  };

  Person takeRows(size_t student, const std::vector<const StudentRow*>& rows, bool isGroup);
  void settleLateness(size_t student, const std::optional<int64_t>& secondsByGradebook);
  Strings latenessWarnings() const;

  Roster roster_;
  const GradebookLayout* gradebook_;
  Policy policy_;
  std::vector<Member> members_;
  std::vector<Absentee> absentees_;
  std::vector<Person> people_;
};

}  // namespace fenkit
