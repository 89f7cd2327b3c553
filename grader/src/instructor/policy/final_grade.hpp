// The way from a record's score to the grade. `grade`, `grade-class` and Gradescope all take it.
#pragma once

#include "instructor/policy/policy.hpp"
#include "mend/mend.hpp"

namespace fenkit {

// What the instructor decides for one student.
struct Adjustment {
  std::optional<Hundredths> set;
  std::optional<Hundredths> add;
  bool addsToSet = false;  // The grade was set for a group, and this member gets `add` on top.
  std::optional<int> daysLate;
  std::map<std::string, Hundredths> marks;  // By criterion.
  Strings comment;                          // Its lines.
};

// One line of the grade's breakdown.
struct SumLine {
  enum class Kind {
    Score,           // First, unless no work was graded.
    Mend,            // The mended score, less its cost.
    DoesNotCompile,  // That cost, where no mend is credited.
    Scaled,          // To the points that are not marked by hand.
    ByHand,          // One for each criterion.
    ExtraCredit,     // Only where it counts.
    Late,            // Also where it costs nothing, as with an extension.
    Added,           // By the instructor. It may be below 0.
    Floor,           // Back up to 0.
    Set,             // By the instructor, whatever came before.
    Final,           // Unless the grade waits for something.
    Gradebook,       // What the student's cell got, on the column's scale.
  };

  Kind kind = Kind::Score;
  std::string label;  // For people: "2 days late, at 10% a day". It may hold a student's name.
  std::optional<Hundredths> change;  // Only for a line that adds or takes off.
  Hundredths total = 0;              // After this line.
  Hundredths outOf = 0;
};

// As in results.json: "score", "extra_credit" and so on.
const char* nameOf(SumLine::Kind kind);

struct FinalGrade {
  std::optional<Hundredths> final;  // Nothing while it waits, or if there is no work and no `set`.
  std::vector<SumLine> sum;         // As far as it is known.
  std::optional<int> daysLate;      // Those that count, after any extension.
  std::string fixes;                // Sentences on what was set aside or mended, and what it cost.
  Strings waitsFor;                 // Such as "days_late", or "a mark for style".

  void waitFor(const std::string& what);
  bool has(SumLine::Kind kind) const;
};

// `daysLate` is by the download, and nothing if that does not decide it. `author` names the student
// whose work it is, if it is another's.
FinalGrade finalGradeOf(const Record& record, const Policy& policy, std::optional<int> daysLate = 0,
                        const Adjustment& adjustment = {}, const std::string& author = "");

// Could even the best mend raise the grade?
bool couldGainByMend(const Record& record, const Policy& policy);
// Which mends would.
MendGoal mendGoalFor(const Record& record, const Policy& policy);

// The keys `sum`, `final`, `waits_for` and `days_late`.
Json gradeJson(const FinalGrade& grade);

// A line's numbers: "-8.5" or nothing, and "76.5" or "76.5/100".
std::string changeText(const SumLine& line);
std::string totalText(const SumLine& line);

// For the student, as printable lines: the fixes, the sum in columns, and what it waits for. Empty
// if the score is simply the grade.
std::string gradeText(const FinalGrade& grade);

}  // namespace fenkit
