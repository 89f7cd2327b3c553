// Times, as downloads and policies give them.
#pragma once

#include <absl/time/time.h>

#include <optional>
#include <string>

namespace fenkit {

struct Moment {
  absl::CivilSecond clock;             // What the clock showed.
  std::optional<absl::TimeZone> zone;  // If the text gave an offset.

  // `usual` is the zone for a moment that has none.
  absl::Time in(absl::TimeZone usual) const { return absl::FromCivil(clock, zone.value_or(usual)); }

  // "2026-03-02 17:05:11", and then " Z" or " -08:00" if it has a zone. readMoment() takes it.
  std::string text() const;

  // For moments from one source.
  bool operator<(const Moment& other) const {
    return in(absl::UTCTimeZone()) < other.in(absl::UTCTimeZone());
  }
};

// ISO 8601, with spaces or without, or a date in words and then a time: "Mar 2, 2026 505 PM" or
// "Monday, 2 March 2026, 17:05". Nothing for any other text, or for a day that there is not.
std::optional<Moment> readMoment(std::string_view text);

// This machine's, under a name that another machine knows too.
absl::TimeZone machineZone();

}  // namespace fenkit
