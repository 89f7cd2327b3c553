// How far a student is, in the few facts that the teacher's pages need of each.
#pragma once

#include "assignment/assignment.hpp"
#include "assignment/catalogue.hpp"
#include "judge/record.hpp"
#include "support/json.hpp"

namespace fenkit {

// What stands in a student's way. It has only the assignment's words, so that no student can
// write on the projector.
struct Obstacle {
  std::string mistake;  // Its name, if it has one.
  std::string rule;
  std::string input;

  bool operator==(const Obstacle&) const = default;
};

struct Progress {
  bool checked = false;
  bool compiles = true;
  std::string step;  // The one to work on. Empty once every required step passes.
  int score = 0;
  int bestScore = 0;
  int64_t since = 0;  // The first check, the last that raised the best score, or broke done work.
  size_t checksSince = 0;
  Obstacle obstacle;

  bool isDone() const { return checked && compiles && step.empty(); }
};

// A step that fails just as it does in `ofTheStubs` is not begun, and so has no obstacle.
Progress progressAfter(Progress progress, const Record& record, const Record& ofTheStubs,
                       int64_t now);

void to_json(Json& json, const Progress& progress);
void from_json(const Json& json, Progress& progress);

// For the projector: how many are on each step, and the commonest obstacles. It has no names.
Json summaryOf(const std::vector<Progress>& everyone, const Assignment& assignment,
               const Catalogue& catalogue);

}  // namespace fenkit
