#include "instructor/policy/policy.hpp"

#include <cmath>

#include "assignment/table.hpp"

namespace fenkit {

int Policy::daysLate(int64_t secondsAfterDue) const {
  const int64_t seconds = secondsAfterDue - int64_t{60} * graceMinutes;
  return seconds <= 0 ? 0 : static_cast<int>((seconds - 1) / kSecondsPerDay + 1);
}

bool Policy::wantsMendFor(const Record& record) const {
  constexpr int kUsualPercent = 85;
  const Hundredths lost = Hundredths{100} * (record.maxScore - record.score);
  return hasBeenGraded(record.status) &&
         (record.score * 100 < kUsualPercent * record.maxScore || (slipCost && lost > *slipCost));
}

Policy readPolicy(std::string_view bytes, const std::string& fileName) {
  constexpr int kMost = 100'000;
  const Table table = Table::parse(bytes, fileName);
  if (table.integer("format", 1, kMost, 1) != 1) {
    table.fail("its `format` is that of a newer fenkit");
  }
  table.allowOnly({"format", "slip_cost", "due", "grace_minutes", "late_percent_per_day"});
  const auto hundredths = [&](const char* key, int most) -> std::optional<Hundredths> {
    return table.has(key) ? std::optional(std::lround(table.number(key, 0, most) * 100))
                          : std::nullopt;
  };
  Policy policy;
  policy.slipCost = hundredths("slip_cost", kMost);
  policy.graceMinutes = table.integer("grace_minutes", 0, kMost, 0);
  policy.latePercentPerDay = hundredths("late_percent_per_day", 100).value_or(0);
  if (table.has("due")) {
    policy.due = readMoment(table.text("due"));
    if (!policy.due || !policy.due->offset) {
      table.fail("`due` needs a date, a time and a zone, as in 2026-03-02T23:59:00-08:00");
    }
  }
  return policy;
}

std::string blankPolicy() {
  return R"(# The rules for this assignment. To switch one on, remove the "# " before it, and run the same
# command again. For single students, use adjustments.csv.
format = 1

# Where a few one-line edits mend a student's code, the mended score counts, less this many points
# for each edit, if that is higher than the score.
# slip_cost = 15

# For downloads that have times. Those without a zone are taken to be in this one.
# due = 2026-03-02T23:59:00-08:00
# grace_minutes = 10

# Of what was earned, for each day begun after the grace. Where the LMS says only "late", as Canvas
# does, that is one day. Canvas and Moodle can take points off too: use their rule or this one.
# late_percent_per_day = 10
)";
}

}  // namespace fenkit
