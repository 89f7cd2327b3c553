// How far a student is, in the few facts that the teacher's pages need of each.
#pragma once

#include "assignment/assignment.hpp"
#include "assignment/catalogue.hpp"
#include "judge/record.hpp"

namespace fenkit {

// What stands in a student's way. It has only the assignment's words, so that no student can
// write on the projector.
struct Obstacle {
  std::string mistake;  // Its name, if it has one.
  std::string rule;
  std::string input;
};

struct Standing {
  bool checked = false;
  bool compiles = true;
  std::string step;  // Empty once every required step passes.
  int score = 0;
  int bestScore = 0;
  int64_t since = 0;  // When the best score last rose, or else the first check.
  size_t checksSince = 0;
  Obstacle obstacle;
};

Standing standingAfter(Standing standing, const Record& record, int64_t now);

Value toValue(const Standing& standing);
Standing standingFrom(const Value& value);

// For the projector: how many are on each step, and the commonest obstacles. It has no names.
Value summaryOf(const std::vector<Standing>& standings, const Assignment& assignment,
                const Catalogue& catalogue);

}  // namespace fenkit
