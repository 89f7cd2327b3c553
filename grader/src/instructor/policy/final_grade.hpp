// The way from a record's score to the number in the gradebook.
#pragma once

#include <optional>

#include "judge/record.hpp"

namespace fenkit {

// Points, to two decimals, so that every sum is exact.
using Hundredths = int64_t;

// "85", "76.5" or "-0.25".
std::string pointsText(Hundredths points);
// A number, whole where it can be, or null.
Value pointsValue(const std::optional<Hundredths>& points);

struct SumLine {
  enum class Kind {
    Score,        // Always first.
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

FinalGrade finalGradeOf(const Record& record, bool withExtraCredit);

}  // namespace fenkit
