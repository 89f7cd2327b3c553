#include "instructor/policy/lateness.hpp"

#include <fmt/format.h>

namespace fenkit {
namespace {

int daysBegunIn(absl::Duration duration) {
  const absl::Duration day = absl::Hours(24);
  return static_cast<int>(std::max<int64_t>(absl::Ceil(duration, day) / day, 0));
}

// From the start of the minute of a deadline to the last second that is on time.
absl::Duration allowanceOf(const Policy& policy) {
  return absl::Minutes(policy.graceMinutes) + absl::Seconds(59);
}

Lateness latenessByDelay(const Timing::Delay& delay, const Policy& policy) {
  const int least = daysBegunIn(delay.least - allowanceOf(policy));
  const int most = daysBegunIn(delay.most - allowanceOf(policy));
  if (least == most) {
    return {least > 0, least};
  }
  return {
      true,
      policy.daysLateIfUnknown ? std::optional(std::clamp(*policy.daysLateIfUnknown, least, most))
                               : std::nullopt,
      fmt::format("By the LMS's rounded figure, the days late could be {} or {}.", least, most)};
}

}  // namespace

int daysLateAt(const Moment& submitted, const Moment& due, const Policy& policy) {
  const absl::TimeZone zone = policy.zone;
  const Moment minute{absl::CivilMinute(due.clock), due.zone};
  const absl::Time end = minute.in(zone) + allowanceOf(policy);
  const absl::Time time = submitted.in(zone);
  // By the clock, so that a day on which the clocks change is one day too.
  const int64_t seconds = absl::ToCivilSecond(time, zone) - absl::ToCivilSecond(end, zone);
  return time <= end ? 0 : std::max(daysBegunIn(absl::Seconds(seconds)), 1);
}

Lateness latenessOf(const Timing& timing, const Policy& policy) {
  if (timing.submitted && policy.due) {
    const int days = daysLateAt(*timing.submitted, *policy.due, policy);
    const absl::Duration afterDue = timing.submitted->in(policy.zone) - policy.due->in(policy.zone);
    if (days == 0 || !timing.delay || afterDue <= timing.delay->most + absl::Minutes(1)) {
      return {days > 0, days, timing.whatIsMissing};
    }
    if (timing.mayLackDeadline) {
      return {std::nullopt, std::nullopt,
              fmt::format("It is from {}, after the policy's `due`, but the LMS shows no deadline. "
                          "Set one there and export again, or give days_late.",
                          timing.submitted->text())};
    }
    Lateness extended = latenessByDelay(*timing.delay, policy);
    if (extended.days && extended.days != days) {
      extended.note = fmt::format(
          "It is from {}, {} after the policy's `due`, but the LMS gave them longer, so {} count. "
          "If there was no extension, give days_late.",
          timing.submitted->text(), countOf(static_cast<size_t>(days), "day"), *extended.days);
    }
    return extended;
  }
  if (timing.delay) {
    return latenessByDelay(*timing.delay, policy);
  }
  if (timing.isLate) {
    return !*timing.isLate ? Lateness{false, 0}
           : policy.daysLateIfUnknown
               ? Lateness{true, policy.daysLateIfUnknown}
               : Lateness{true, std::nullopt,
                          "The LMS says only \"late\". The policy's days_late_if_unknown settles "
                          "it for all such work."};
  }
  const std::string missing = timing.submitted
                                  ? trim(timing.whatIsMissing + " The policy needs a `due`.")
                                  : timing.whatIsMissing;
  return {std::nullopt, missing.empty() ? std::optional(0) : std::nullopt, missing};
}

}  // namespace fenkit
