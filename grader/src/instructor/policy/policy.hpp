// policy.toml: the rules that hold for a whole class.
#pragma once

#include "instructor/policy/moment.hpp"
#include "instructor/policy/points.hpp"
#include "judge/record.hpp"

namespace fenkit {

// As it starts, it changes no grade.
struct Policy {
  std::optional<Hundredths> slipCost;  // Without it, a mend earns nothing.
  std::optional<Moment> due;           // Always with a zone.
  int graceMinutes = 0;
  Hundredths latePercentPerDay = 0;

  // The days begun since the grace ran out.
  int daysLate(int64_t secondsAfterDue) const;

  // Is the score low enough for a search: under 85%, or so low that a mend could earn something?
  bool wantsMendFor(const Record& record) const;
};

// Throws an error that names the file, the key and what it must be.
Policy readPolicy(std::string_view bytes, const std::string& fileName);

// The text of a new policy.toml: every rule, explained and switched off.
std::string blankPolicy();

}  // namespace fenkit
