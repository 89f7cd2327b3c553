// The way from a record's score to the number in the gradebook.
#pragma once

#include "instructor/policy/adjustments.hpp"
#include "instructor/policy/policy.hpp"

namespace fenkit {

struct SumLine {
  enum class Kind {
    Score,        // First, unless no work was graded.
    Mend,         // The mended score, less the cost of its edits.
    ExtraCredit,  // Only where it counts.
    Late,         // Also where it costs nothing, as with an extension.
    Added,        // By the instructor. It may be below 0.
    Floor,        // Back up to 0.
    Set,          // By the instructor, whatever came before.
    Final,        // Always there, and last but for Gradebook.
    Gradebook,    // What the student's cell got, on the column's scale.
  };

  Kind kind = Kind::Score;
  std::string label;  // For people: "2 days late, at 10% a day". It may hold a student's name.
  std::optional<Hundredths> change;  // Only for a line that adds or takes off.
  Hundredths total = 0;              // After this line.
  Hundredths outOf = 0;
};

// "score", "mend", "extra_credit", "late", "added", "floor", "set", "final" or "gradebook".
const char* nameOf(SumLine::Kind kind);

struct FinalGrade {
  std::optional<Hundredths> final;  // Nothing if no work was graded and no grade was set.
  std::vector<SumLine> sum;         // Empty where there is no `final`.
  int daysLate = 0;                 // Those that count, after any extension.
  std::string comment;              // The instructor's, for the student.
};

// All but the record and the policy that bears on one student's grade.
struct Circumstances {
  bool extraCreditCounts = false;
  int daysLate = 0;     // By the download.
  std::string partner;  // The name of the student whose work it is, if it is another's.
  Adjustment adjustment;
};

FinalGrade finalGradeOf(const Record& record, const Policy& policy, const Circumstances& student);

// A line's numbers: "-8.5" or nothing, and "76.5" or "76.5/100".
std::string changeText(const SumLine& line);
std::string totalText(const SumLine& line);

// Is there more to the sum than that the score is the grade?
inline bool saysMoreThanScore(const std::vector<SumLine>& sum) {
  return sum.size() > 2 || (!sum.empty() && sum[0].kind != SumLine::Kind::Score);
}

// In columns, as printable lines.
std::string sumTable(const std::vector<SumLine>& sum);

}  // namespace fenkit
