// adjustments.csv: what the instructor decides for single students.
#pragma once

#include "instructor/policy/points.hpp"

namespace fenkit {

// Someone whom a row can name.
struct Person {
  std::string id;
  Strings otherIds;  // They count where they are no one's `id`.
  Strings names;     // The first is the one to show.
  bool handedIn = true;
};

struct Adjustment {
  std::optional<Hundredths> set;
  std::optional<Hundredths> add;
  std::optional<int> daysLate;
  std::optional<size_t> sameAs;  // The person at the end of the chain, who has handed in.
  std::string comment;
  bool hasRow = false;

  bool isBlank() const { return !set && !add && !daysLate && !sameAs && comment.empty(); }
};

// One for each of `people`. Throws a UsageError that names each row that is wrong. A row with
// nothing but an id and a name is never wrong: that student may have left.
std::vector<Adjustment> readAdjustments(std::string_view bytes, const std::string& fileName,
                                        const std::vector<Person>& people);

// The text of a new adjustments.csv.
std::string blankAdjustments(const std::vector<Person>& people);

}  // namespace fenkit
