#include "instructor/policy/final_grade.hpp"

#include <fmt/format.h>

#include "support/unicode.hpp"

namespace fenkit {
namespace {

class Sum {
 public:
  using Kind = SumLine::Kind;

  explicit Sum(int maxScore) : outOf_(Hundredths{100} * maxScore) {}

  Hundredths total() const { return lines_.empty() ? 0 : lines_.back().total; }
  const std::vector<SumLine>& lines() const { return lines_; }

  void state(Kind kind, const std::string& label, Hundredths points) {
    lines_.push_back({kind, label, std::nullopt, points, outOf_});
  }

  void change(Kind kind, const std::string& label, Hundredths points) {
    lines_.push_back({kind, label, points, total() + points, outOf_});
  }

 private:
  Hundredths outOf_;
  std::vector<SumLine> lines_;
};

void creditMend(Sum& sum, const Mend& mend, Hundredths slipCost) {
  const Hundredths credited = Hundredths{100} * mend.score - slipCost * std::ssize(mend.edits);
  if (credited > sum.total()) {
    sum.change(
        Sum::Kind::Mend,
        fmt::format("{} with {} mended, less {}{}", mend.score, countOf(mend.edits.size(), "slip"),
                    pointsText(slipCost), mend.edits.size() > 1 ? " for each" : ""),
        credited - sum.total());
  }
}

void chargeLateness(Sum& sum, int days, int daysByDownload, Hundredths percentPerDay) {
  constexpr Hundredths kAll = Hundredths{100} * 100;
  if (percentPerDay == 0 || (days == 0 && daysByDownload == 0)) {
    return;
  }
  sum.change(Sum::Kind::Late,
             days == 0
                 ? "Late, with an extension"
                 : fmt::format("{} late, at {}% a day", countOf(static_cast<size_t>(days), "day"),
                               pointsText(percentPerDay)),
             -shareOf(sum.total(), std::min(percentPerDay * days, kAll), kAll));
}

}  // namespace

const char* nameOf(SumLine::Kind kind) {
  constexpr const char* kNames[] = {"score", "mend", "extra_credit", "late",     "added",
                                    "floor", "set",  "final",        "gradebook"};
  return kNames[static_cast<size_t>(kind)];
}

FinalGrade finalGradeOf(const Record& record, const Policy& policy, const Circumstances& student) {
  using Kind = SumLine::Kind;
  const Adjustment& adjustment = student.adjustment;
  FinalGrade grade;
  grade.daysLate = adjustment.daysLate.value_or(student.daysLate);
  grade.comment = adjustment.comment;
  Sum sum(record.maxScore);
  if (hasBeenGraded(record.status)) {
    sum.state(Kind::Score,
              student.partner.empty() ? "Score" : "Score, on the work of " + student.partner,
              Hundredths{100} * record.score);
    if (record.mend && policy.slipCost) {
      creditMend(sum, *record.mend, *policy.slipCost);
    }
    if (student.extraCreditCounts && record.extraCredit > 0) {
      sum.change(Kind::ExtraCredit, "Extra credit", Hundredths{100} * record.extraCredit);
    }
    chargeLateness(sum, grade.daysLate, student.daysLate, policy.latePercentPerDay);
    if (const Hundredths added = adjustment.add.value_or(0); added != 0) {
      sum.change(Kind::Added, added > 0 ? "Added by the instructor" : "Taken off by the instructor",
                 added);
    }
    if (sum.total() < 0) {
      sum.change(Kind::Floor, "No grade is below 0", -sum.total());
    }
  }
  if (adjustment.set) {
    sum.state(Kind::Set, "Set by the instructor", *adjustment.set);
  }
  if (!sum.lines().empty()) {
    sum.state(Kind::Final, "Final grade", sum.total());
    grade.final = sum.total();
    grade.sum = sum.lines();
  }
  return grade;
}

std::string changeText(const SumLine& line) {
  return line.change ? (*line.change > 0 ? "+" : "") + pointsText(*line.change) : "";
}

std::string totalText(const SumLine& line) {
  return pointsText(line.total) + (line.change ? "" : "/" + pointsText(line.outOf));
}

std::string sumTable(const std::vector<SumLine>& sum) {
  size_t width = 0;
  for (const SumLine& line : sum) {
    width = std::max(width, displayWidth(printableName(line.label)));
  }
  std::string table;
  for (const SumLine& line : sum) {
    const std::string label = printableName(line.label);
    table += fmt::format("  {}{} {:>7}  {}\n", label, std::string(width - displayWidth(label), ' '),
                         changeText(line), totalText(line));
  }
  return table;
}

}  // namespace fenkit
