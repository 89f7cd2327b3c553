// How late work is: one rule, whatever the source.
#pragma once

#include "instructor/policy/policy.hpp"

namespace fenkit {

// What a download or a gradebook says of when work came in.
struct Timing {
  // By the LMS's own deadline, which allows for extensions. An LMS rounds it down.
  struct Delay {
    absl::Duration least;
    absl::Duration most;
  };

  std::optional<Moment> submitted = {};
  std::optional<bool> isLate = {};
  std::optional<Delay> delay = {};
  bool mayLackDeadline = false;    // Then a delay of 0 is no sign of an extension.
  std::string whatIsMissing = {};  // A sentence, if the source should have told more.
};

struct Lateness {
  std::optional<bool> isLate = {};
  std::optional<int> days = 0;  // Nothing if the facts do not decide it.
  std::string note = {};        // Why they do not, or why the instructor should look.
};

// The days begun, by the clocks of the policy's zone, since the minute of `due` and the grace.
int daysLateAt(const Moment& submitted, const Moment& due, const Policy& policy);

Lateness latenessOf(const Timing& timing, const Policy& policy);

}  // namespace fenkit
