#include "instructor/policy/policy.hpp"

#include <fmt/format.h>

#include <cmath>

#include "assignment/table.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr int kPolicyFormat = 2;
constexpr int kMostInAPolicy = 100'000;
const std::initializer_list<const char*> kPolicyKeys = {"format",
                                                        "zone",
                                                        "credit_mends",
                                                        "mend_cost",
                                                        "slip_cost",
                                                        "extra_credit",
                                                        "due",
                                                        "grace_minutes",
                                                        "late_percent_per_day",
                                                        "days_late_if_unknown",
                                                        "by_hand"};

Hundredths hundredthsAt(const Table& table, const std::string& key, int most, Hundredths usual) {
  return table.has(key) ? std::lround(table.number(key, 0, most) * 100) : usual;
}

void readZoneAndDue(const Table& table, Policy& policy) {
  if (table.has("due")) {
    policy.due = readMoment(table.text("due"));
    if (!policy.due) {
      table.fail("`due` needs a date and a time, as in 2026-03-02T23:59:00");
    }
  }
  if (table.has("zone")) {
    if (!absl::LoadTimeZone(table.text("zone"), &policy.zone)) {
      table.fail("`zone` must be a name that this machine's tzdata has, such as Europe/Berlin");
    }
  } else if (policy.due && policy.zone.At(policy.due->in(policy.zone)).cs != policy.due->clock) {
    policy.zone = policy.due->zone.value_or(policy.zone);  // The class is not where the machine is.
  }
}

std::map<std::string, Hundredths> readCriteria(const Table& table, int maxScore) {
  std::map<std::string, Hundredths> criteria;
  Strings taken = {"", "markedfiles"};
  std::transform(kAdjustmentColumns.begin(), kAdjustmentColumns.end(), std::back_inserter(taken),
                 folded);
  Hundredths total = 0;
  for (const std::string& name : table.keys()) {
    if (std::count(kPolicyKeys.begin(), kPolicyKeys.end(), name) > 0) {
      table.fail(fmt::format("`{}` is no criterion: move its line above [by_hand]", name));
    }
    if (hasItem(taken, folded(name)) ||
        !Pattern(R"(^[\w\x80-\xFF][\w\x80-\xFF -]*$)").foundIn(name)) {
      table.fail(fmt::format("`{}` cannot head a column of its own in adjustments.csv", name));
    }
    taken.push_back(folded(name));
    total += criteria[name] = hundredthsAt(table, name, maxScore, 0);
  }
  if (total > Hundredths{100} * maxScore) {
    table.fail(fmt::format("these make {} points, but the whole assignment has {}",
                           pointsText(total), maxScore));
  }
  return criteria;
}

// Format 1 had no mend_cost, and whatever it left out was switched off.
void upgradePolicyFormat1(const Table& table, Policy& policy) {
  if (table.has("slip_cost") && !table.has("mend_cost")) {
    policy.mendCost = 0;
  }
  Policy before = policy;
  before.creditMends = policy.creditMends && (table.has("slip_cost") || table.has("credit_mends"));
  before.mendCost = table.has("mend_cost") ? policy.mendCost : 0;
  before.extraCredit = table.flag("extra_credit");
  before.daysLateIfUnknown = policy.daysLateIfUnknown.value_or(1);
  policy.beforeUpgrade = std::make_shared<Policy>(before);
}

}  // namespace

Policy::Policy(int maxScore) : mendCost(Hundredths{100} * maxScore / 20), slipCost(mendCost) {}

Policy readPolicy(std::string_view bytes, const std::string& fileName, int maxScore) {
  const Table table = Table::parse(bytes, fileName);
  const int format = table.integer("format", 1, kMostInAPolicy, 1);
  if (format > kPolicyFormat) {
    table.fail("its `format` is that of a newer fenkit");
  }
  table.allowOnly(kPolicyKeys);
  Policy policy(maxScore);
  readZoneAndDue(table, policy);
  policy.creditMends = !table.has("credit_mends") || table.flag("credit_mends");
  policy.mendCost = hundredthsAt(table, "mend_cost", kMostInAPolicy, policy.mendCost);
  policy.slipCost = hundredthsAt(table, "slip_cost", kMostInAPolicy, policy.slipCost);
  policy.extraCredit = !table.has("extra_credit") || table.flag("extra_credit");
  policy.graceMinutes = table.integer("grace_minutes", 0, kMostInAPolicy, 0);
  policy.latePercentPerDay = hundredthsAt(table, "late_percent_per_day", 100, 0);
  if (table.has("days_late_if_unknown")) {
    policy.daysLateIfUnknown = table.integer("days_late_if_unknown", 0, kMostInAPolicy);
  }
  policy.byHand = readCriteria(table.table("by_hand"), maxScore);
  if (format == 1) {
    upgradePolicyFormat1(table, policy);
  }
  return policy;
}

std::string policyText(const Policy& policy) {
  // A key that is not in force stands as a comment, with an example.
  const auto line = [](const char* key, bool isInForce, const std::string& value,
                       const char* example) {
    return isInForce ? fmt::format("{} = {}", key, value) : fmt::format("# {} = {}", key, example);
  };
  std::string criteria =
      policy.byHand.empty() ? "# [by_hand]\n# style = 10\n# design = 10\n" : "[by_hand]\n";
  for (const auto& [name, points] : policy.byHand) {
    criteria += fmt::format("\"{}\" = {}\n", name, pointsText(points));
  }
  return fmt::format(
      R"(# The rules for this assignment. Edit them, and run the same command again. To switch a rule on,
# remove the "# " before it. For single students, use adjustments.csv.
format = {}

# The time zone of times that have none, and of the days that lateness counts.
zone = "{}"

# A mend is a small fix to a student's code that fenkit finds and proves. The fixed code's score
# counts, less mend_cost once and slip_cost for each edit. Code that does not compile, and gets no
# mend, pays mend_cost alone.
credit_mends = {}
mend_cost = {}
slip_cost = {}

extra_credit = {}

# The whole minute of `due` is on time. Each day begun after the grace costs a share of what was
# earned. Canvas and Moodle can take points off too: use their rule or this one.
{}
{}
{}

# Where the LMS says only "late", as Canvas does. Without this, such a grade waits for days_late.
{}

# Points that you mark by hand, in report.html. The automatic grade is scaled to the rest.
{})",
      kPolicyFormat, policy.zone.name(), policy.creditMends, pointsText(policy.mendCost),
      pointsText(policy.slipCost), policy.extraCredit,
      line("due", policy.due.has_value(), '"' + policy.due.value_or(Moment()).text() + '"',
           "2026-03-02T23:59:00"),
      line("grace_minutes", policy.graceMinutes > 0, std::to_string(policy.graceMinutes), "10"),
      line("late_percent_per_day", policy.latePercentPerDay > 0,
           pointsText(policy.latePercentPerDay), "10"),
      line("days_late_if_unknown", policy.daysLateIfUnknown.has_value(),
           std::to_string(policy.daysLateIfUnknown.value_or(0)), "1"),
      criteria);
}

}  // namespace fenkit
