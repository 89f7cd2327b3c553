#include "judge/score.hpp"

#include <fmt/format.h>

#include <cmath>

namespace fenkit {
namespace {

constexpr double kRoundingError = 1e-9;

struct Share {
  double earned = 0;
  size_t of = 0;

  double fraction() const { return of == 0 ? 1 : earned / static_cast<double>(of); }
  void add(double credit) {
    earned += credit;
    of++;
  }
};

struct KindShares {
  std::string name;
  bool invalid;
  Share visible = {};
  Share hidden = {};
};

// Cut, not rounded, so that 2.999 does not look like all of 3.
std::string twoDecimals(double number) {
  return fmt::format("{:g}", std::floor(number * 100 + kRoundingError) / 100);
}

std::vector<KindShares> sharesByKind(const std::vector<Verdict>& verdicts, bool eachCaseAlone) {
  std::vector<KindShares> kinds;
  const CaseGroup* group = nullptr;
  size_t kind = 0;
  for (const Verdict& verdict : verdicts) {
    if (std::exchange(group, &verdict.test.kind()) != &verdict.test.kind() || eachCaseAlone) {
      for (kind = eachCaseAlone ? kinds.size() : 0;
           kind < kinds.size() &&
           (kinds[kind].name != group->tag || kinds[kind].invalid != group->invalid);) {
        kind++;
      }
      if (kind == kinds.size()) {
        kinds.push_back({group->tag, group->invalid});
      }
    }
    (group->hidden ? kinds[kind].hidden : kinds[kind].visible).add(verdict.credit);
  }
  return kinds;
}

// Leaves out the failed cases that have a prerequisite in `refused`, and counts them. If that would
// leave no valid or no invalid case, visible or hidden, then those stay: nothing earns points
// untried.
size_t dropOutOfReach(std::vector<Verdict>& verdicts, const std::set<std::string>& refused) {
  const auto isBlocked = [&](const Verdict& verdict) {
    const Strings prerequisites = verdict.passed() ? Strings{} : verdict.test.prerequisites();
    return std::ranges::any_of(prerequisites,
                               [&](const std::string& input) { return refused.contains(input); });
  };
  const auto sortOf = [](const Verdict& verdict) {
    return std::pair(verdict.test.kind().invalid, verdict.test.kind().hidden);
  };
  std::set<std::pair<bool, bool>> tried;
  for (const Verdict& verdict : verdicts) {
    if (!isBlocked(verdict)) {
      tried.insert(sortOf(verdict));
    }
  }
  return std::erase_if(verdicts, [&](const Verdict& verdict) {
    return tried.contains(sortOf(verdict)) && isBlocked(verdict);
  });
}

}  // namespace

ScoredStep scoreStep(StepOutcomes seen, bool strict) {
  const Step& step = *seen.step;
  std::vector<Verdict> verdicts;
  verdicts.reserve(seen.cases.size());
  for (size_t i = 0; i < seen.cases.size(); i++) {
    verdicts.push_back(judgeCase(seen.cases[i], step, std::move(seen.outcomes[i]), strict));
  }
  for (auto& [i, outcome] : seen.secondTries) {
    Verdict second = judgeCase(seen.cases[i], step, std::move(outcome), strict);
    if (second.credit > verdicts[i].credit) {
      verdicts[i] = std::move(second);
    }
  }
  const size_t outOfReach = seen.refused.empty() ? 0 : dropOutOfReach(verdicts, seen.refused);
  Points points = pointsFor(step, verdicts);
  return {&step, std::move(verdicts), outOfReach, std::move(points), std::move(seen.remark)};
}

Points pointsFor(const Step& step, const std::vector<Verdict>& verdicts) {
  if (verdicts.empty()) {
    return {};
  }
  const bool byCase = step.weighsEachCase;
  const bool isField = step.scoring == Scoring::Field;
  Share valid;
  Share invalid;
  for (const KindShares& kind : sharesByKind(verdicts, byCase)) {
    (isField && kind.invalid ? invalid : valid)
        .add(std::min(kind.visible.fraction(), kind.hidden.fraction()));
  }
  const double exact = step.points * valid.fraction() * invalid.fraction();
  const int score = static_cast<int>(exact + kRoundingError);

  const auto factor = [&](const Share& share, const std::string& which) {
    return fmt::format(" x {}/{} {}", twoDecimals(share.earned), share.of,
                       step.runsEachCaseApart ? "tests"
                       : byCase               ? which + "cases"
                                              : "kinds of " + which + "input");
  };
  std::string working = countOf(static_cast<size_t>(step.points), "point");
  working += isField ? factor(valid, "valid ") + factor(invalid, "invalid ") : factor(valid, "");
  working += " = " + twoDecimals(exact);
  working += exact - score > kRoundingError ? fmt::format(", rounded down to {}.", score) : ".";
  if (std::ranges::any_of(verdicts,
                          [](const Verdict& each) { return each.credit > 0 && each.credit < 1; })) {
    working += " A case that is nearly right earns a part.";
  }
  return {score, working};
}

}  // namespace fenkit
