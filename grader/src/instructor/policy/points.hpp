#pragma once

#include <optional>

#include "support/json.hpp"

namespace fenkit {

// Points, to two decimals, so that every sum is exact.
using Hundredths = int64_t;

// "85", "76.5" or "-0.25".
std::string pointsText(Hundredths points);
// A number, whole where it can be, or null.
Json pointsJson(const std::optional<Hundredths>& points);

// A number as a spreadsheet saves it in any country: "-2,5", "+3", "1.000,00" or "1.250E+01".
// Nothing for any other text, or for one such as "1,250" that could be two numbers.
std::optional<Hundredths> readPoints(std::string_view text);

// points * part / whole, with a half rounded up. None of them is below 0.
inline Hundredths shareOf(Hundredths points, int64_t part, int64_t whole) {
  return (2 * points * part + whole) / (2 * whole);
}

}  // namespace fenkit
