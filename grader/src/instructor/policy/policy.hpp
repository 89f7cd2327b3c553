// policy.toml: the rules that hold for a whole class.
#pragma once

#include <map>
#include <memory>

#include "instructor/policy/moment.hpp"
#include "instructor/policy/points.hpp"
#include "support/text.hpp"

namespace fenkit {

// The columns of adjustments.csv. Each criterion that is marked by hand adds one.
inline const Strings kAdjustmentColumns = {"id",        "student", "set",    "add",
                                           "days_late", "same_as", "comment"};

struct Policy {
  // The defaults. The two costs are a twentieth of `maxScore`.
  explicit Policy(int maxScore);

  absl::TimeZone zone = machineZone();
  bool creditMends = true;
  Hundredths mendCost;  // Once, for work that is credited with a mend or does not compile.
  Hundredths slipCost;  // For each edit of that mend.
  bool extraCredit = true;
  std::optional<Moment> due;
  int graceMinutes = 0;
  Hundredths latePercentPerDay = 0;
  std::optional<int> daysLateIfUnknown;
  std::map<std::string, Hundredths> byHand;  // The points of each criterion.

  // For a file of an older format: what it meant then, to list the grades that differ now.
  std::shared_ptr<Policy> beforeUpgrade;
};

// Throws an error that names the file, the key and what it must be.
Policy readPolicy(std::string_view bytes, const std::string& fileName, int maxScore);

// As a policy.toml that leaves nothing to the machine, with each key explained.
std::string policyText(const Policy& policy);

}  // namespace fenkit
