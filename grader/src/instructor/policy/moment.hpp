// Times, as downloads and policies give them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fenkit {

constexpr int64_t kSecondsPerDay = int64_t{24} * 60 * 60;

struct Moment {
  int64_t clock = 0;          // What the clock showed, in seconds from 1970.
  std::optional<int> offset;  // Of its zone, in seconds east of Greenwich, if it has one.

  // A time without a zone is taken to be in that of the other.
  int64_t secondsAfter(const Moment& other) const;

  // "2026-03-02 17:05:11", and then " Z" or " -08:00" if it has a zone. readMoment() takes it.
  std::string text() const;
};

// ISO 8601, with spaces or without, or a date in words and then a time: "Mar 2, 2026 505 PM" or
// "Monday, 2 March 2026, 17:05". Nothing for any other text, or for a day that there is not.
std::optional<Moment> readMoment(std::string_view text);

}  // namespace fenkit
