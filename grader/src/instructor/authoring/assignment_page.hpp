// The page that sets the task. The kit's copy has no points: the handout's gets those that count.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

constexpr const char* kAssignmentPage = "docs/assignment.md";

// A row of a table whose first column is headed "Step", and in which steps appear for the first
// time.
struct StepRow {
  size_t line = 0;  // From 1.
  std::string step;
  std::string heading;  // The last one above the table.
  std::optional<std::string> points;
};

std::vector<StepRow> stepRows(const std::string& page);

// Gives those tables a column of points. A page with no such table gets one at its end.
std::string withPoints(const std::string& page, const Assignment& assignment);

}  // namespace fenkit
