#include "instructor/policy/final_grade.hpp"

#include <fmt/format.h>

#include "report/text_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Adds lines to a grade, and keeps their running total.
class Sum {
 public:
  using Kind = SumLine::Kind;

  Sum(FinalGrade& grade, int maxScore) : lines_(grade.sum), outOf_(Hundredths{100} * maxScore) {}

  Hundredths total() const { return lines_.empty() ? 0 : lines_.back().total; }
  Hundredths outOf() const { return outOf_; }

  void state(Kind kind, const std::string& label, Hundredths points) {
    lines_.push_back({kind, label, std::nullopt, points, outOf_});
  }

  void change(Kind kind, const std::string& label, Hundredths points) {
    lines_.push_back({kind, label, points, total() + points, outOf_});
  }

 private:
  std::vector<SumLine>& lines_;
  Hundredths outOf_;
};

Hundredths costOfNotCompiling(const Record& record, const Policy& policy) {
  return record.status == Status::DoesNotCompile
             ? std::min(policy.mendCost, Hundredths{100} * record.score)
             : 0;
}

Hundredths costOfMend(size_t edits, const Policy& policy) {
  return policy.mendCost + policy.slipCost * static_cast<Hundredths>(edits);
}

bool isWorthMending(const Record& record, int mendedScore, size_t edits, const Policy& policy) {
  return policy.creditMends && mendedScore > record.score &&
         Hundredths{100} * (mendedScore - record.score) + costOfNotCompiling(record, policy) >
             costOfMend(edits, policy);
}

std::string pointsInWords(Hundredths points) {
  return pointsText(points) + (points == 100 ? " point" : " points");
}

// These two give a sentence on what they did.
std::string creditMend(Sum& sum, const Mend& mend, const Policy& policy) {
  const Hundredths cost = costOfMend(mend.editCount, policy);
  const std::string fixes =
      mend.editCount == 1 ? "1 small fix" : fmt::format("{} small fixes", mend.editCount);
  Strings places;
  for (const Edit& edit : mend.edits) {
    addOnce(places, fmt::format("{}:{}", edit.file, edit.line));
  }
  sum.change(Sum::Kind::Mend,
             fmt::format("{} after {}, less {}", mend.score, fixes, pointsText(cost)),
             Hundredths{100} * mend.score - cost - sum.total());
  return fmt::format("After {}, at {}, the code scores {}{}. The grade credits that, less {}.",
                     fixes, firstFew(places), mend.score,
                     mend.compiles ? "" : ", without the lines that still do not compile",
                     pointsInWords(cost));
}

std::string chargeForNotCompiling(Sum& sum, const Record& record, const Policy& policy) {
  Strings parts;
  for (const SetAside& part : record.setAside) {
    parts.push_back(
        part.firstLine == part.lastLine
            ? fmt::format("line {} of {}", part.firstLine, part.file)
            : fmt::format("lines {} to {} of {}", part.firstLine, part.lastLine, part.file));
  }
  std::string text = parts.empty() ? ""
                                   : fmt::format(
                                         "The code does not compile, so fenkit set aside {} "
                                         "and graded the rest.",
                                         firstFew(parts));
  if (const Hundredths cost = costOfNotCompiling(record, policy); cost > 0) {
    sum.change(Sum::Kind::DoesNotCompile, "It does not compile", -cost);
    text += fmt::format(" Code that does not compile costs {}.", pointsInWords(cost));
  }
  return trim(text);
}

// Gives the criteria that have no mark.
Strings addMarks(Sum& sum, const Adjustment& adjustment, const Policy& policy) {
  Hundredths rest = sum.outOf();
  for (const auto& [criterion, points] : policy.byHand) {
    rest -= points;
  }
  if (rest < sum.outOf()) {
    sum.change(Sum::Kind::Scaled, "Scaled to the tests' " + pointsInWords(rest),
               shareOf(sum.total(), rest, sum.outOf()) - sum.total());
  }
  Strings missing;
  for (const auto& [criterion, points] : policy.byHand) {
    if (const auto mark = adjustment.marks.find(criterion); mark != adjustment.marks.end()) {
      sum.change(
          Sum::Kind::ByHand,
          fmt::format("{}, {} of {}", criterion, pointsText(mark->second), pointsText(points)),
          mark->second);
    } else {
      missing.push_back(criterion);
    }
  }
  return missing;
}

void chargeLateness(Sum& sum, int days, Hundredths percentPerDay) {
  constexpr Hundredths kAll = Hundredths{100} * 100;
  sum.change(Sum::Kind::Late,
             days == 0
                 ? "Late, with an extension"
                 : fmt::format("{} late, at {}% a day", countOf(static_cast<size_t>(days), "day"),
                               pointsText(percentPerDay)),
             -shareOf(sum.total(), std::min(percentPerDay * days, kAll), kAll));
}

void addByHand(Sum& sum, Hundredths added) {
  if (added != 0) {
    sum.change(Sum::Kind::Added,
               added > 0 ? "Added by the instructor" : "Taken off by the instructor", added);
  }
  if (sum.total() < 0) {
    sum.change(Sum::Kind::Floor, "A grade is never below 0", -sum.total());
  }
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

}  // namespace

const char* nameOf(SumLine::Kind kind) {
  constexpr const char* kNames[] = {"score",  "mend",    "does_not_compile",
                                    "scaled", "by_hand", "extra_credit",
                                    "late",   "added",   "floor",
                                    "set",    "final",   "gradebook"};
  return kNames[static_cast<size_t>(kind)];
}

void FinalGrade::waitFor(const std::string& what) {
  waitsFor.push_back(what);
  final.reset();
  std::erase_if(sum, [](const SumLine& line) { return line.kind == SumLine::Kind::Final; });
}

bool FinalGrade::has(SumLine::Kind kind) const {
  return std::ranges::any_of(sum, [&](const SumLine& line) { return line.kind == kind; });
}

FinalGrade finalGradeOf(const Record& record, const Policy& policy, std::optional<int> daysLate,
                        const Adjustment& adjustment, const std::string& author) {
  using Kind = SumLine::Kind;
  FinalGrade grade;
  grade.daysLate = adjustment.daysLate ? adjustment.daysLate : daysLate;
  Sum sum(grade, record.maxScore);
  if (hasBeenGraded(record.status)) {
    sum.state(Kind::Score, author.empty() ? "Score" : "Score, on the work of " + author,
              Hundredths{100} * record.score);
    const std::optional<Mend>& mend = record.mend;
    const bool isCredited =
        mend && mend->proven && isWorthMending(record, mend->score, mend->editCount, policy);
    grade.fixes =
        isCredited ? creditMend(sum, *mend, policy) : chargeForNotCompiling(sum, record, policy);
    if (const Strings unmarked = addMarks(sum, adjustment, policy); !unmarked.empty()) {
      grade.waitFor("a mark for " + joinWithAnd(unmarked));
    }
    const int extraCredit = std::max(record.extraCredit, isCredited ? mend->extraCredit : 0);
    if (policy.extraCredit && extraCredit > 0) {
      sum.change(Kind::ExtraCredit, "Extra credit", Hundredths{100} * extraCredit);
    }
    if (policy.latePercentPerDay > 0 && !grade.daysLate) {
      grade.waitFor("the number of days late");
    } else if (policy.latePercentPerDay > 0 && (grade.daysLate > 0 || daysLate > 0)) {
      chargeLateness(sum, *grade.daysLate, policy.latePercentPerDay);
    }
    addByHand(sum, adjustment.addsToSet ? 0 : adjustment.add.value_or(0));
  }
  if (adjustment.set) {
    grade.waitsFor.clear();
    sum.state(Kind::Set, "Set by the instructor", *adjustment.set);
    addByHand(sum, adjustment.addsToSet ? adjustment.add.value_or(0) : 0);
  }
  if (!grade.sum.empty() && grade.waitsFor.empty()) {
    sum.state(Kind::Final, "Final grade", sum.total());
    grade.final = sum.total();
  }
  return grade;
}

bool couldGainByMend(const Record& record, const Policy& policy) {
  return hasBeenGraded(record.status) && isWorthMending(record, record.maxScore, 1, policy);
}

MendGoal mendGoalFor(const Record& record, const Policy& policy) {
  const Hundredths toBeat = Hundredths{100} * record.score - costOfNotCompiling(record, policy);
  return {static_cast<double>(toBeat + policy.mendCost) / 100,
          static_cast<double>(policy.slipCost) / 100};
}

Json gradeJson(const FinalGrade& grade) {
  Json sum = Json::array();
  for (const SumLine& line : grade.sum) {
    sum.push_back({{"kind", nameOf(line.kind)},
                   {"label", line.label},
                   {"change", pointsJson(line.change)},
                   {"total", pointsJson(line.total)},
                   {"out_of", pointsJson(line.outOf)}});
  }
  return {{"days_late", grade.daysLate},
          {"sum", sum},
          {"final", pointsJson(grade.final)},
          {"waits_for", grade.waitsFor}};
}

std::string changeText(const SumLine& line) {
  return line.change ? (*line.change > 0 ? "+" : "") + pointsText(*line.change) : "";
}

std::string totalText(const SumLine& line) {
  return pointsText(line.total) + (line.change ? "" : "/" + pointsText(line.outOf));
}

std::string gradeText(const FinalGrade& grade) {
  const std::string fixes = grade.fixes.empty() ? "" : "\n" + wrapped(printable(grade.fixes));
  if (!grade.waitsFor.empty()) {
    return fixes + "\nYour grade so far:\n" + sumTable(grade.sum) +
           wrapped(printable("It is not final. It waits for " + join(grade.waitsFor, ", and for ") +
                             "."));
  }
  const bool isJustTheScore = grade.sum.size() <= 2 && !grade.has(SumLine::Kind::Set);
  return fixes + (isJustTheScore ? "" : "\nYour grade:\n" + sumTable(grade.sum));
}

}  // namespace fenkit
