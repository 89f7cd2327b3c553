#include "instructor/policy/final_grade.hpp"

#include <fmt/format.h>

namespace fenkit {

std::string pointsText(Hundredths points) {
  std::string text = fmt::format("{}{}.{:02}", points < 0 ? "-" : "", std::abs(points) / 100,
                                 std::abs(points) % 100);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

Value pointsValue(const std::optional<Hundredths>& points) {
  if (!points) {
    return {};
  }
  return *points % 100 == 0 ? Value(*points / 100) : Value(static_cast<double>(*points) / 100);
}

const char* nameOf(SumLine::Kind kind) {
  constexpr const char* kNames[] = {"score", "mend", "extra_credit", "late",     "added",
                                    "floor", "set",  "final",        "gradebook"};
  return kNames[static_cast<size_t>(kind)];
}

FinalGrade finalGradeOf(const Record& record, bool withExtraCredit) {
  FinalGrade grade;
  if (!hasBeenGraded(record.status)) {
    return grade;
  }
  const Hundredths outOf = Hundredths{100} * record.maxScore;
  Hundredths total = Hundredths{100} * record.score;
  grade.sum.push_back({SumLine::Kind::Score, "Score", std::nullopt, total, outOf});
  if (withExtraCredit && record.extraCredit > 0) {
    const Hundredths extra = Hundredths{100} * record.extraCredit;
    total += extra;
    grade.sum.push_back({SumLine::Kind::ExtraCredit, "Extra credit", extra, total, outOf});
  }
  grade.sum.push_back({SumLine::Kind::Final, "Final grade", std::nullopt, total, outOf});
  grade.final = total;
  return grade;
}

}  // namespace fenkit
