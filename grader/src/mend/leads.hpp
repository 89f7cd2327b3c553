// How far each line is from the evidence. Edits are tried in the order of that plus their cost.
#pragma once

#include "assignment/assignment.hpp"
#include "judge/record.hpp"
#include "mend/changes.hpp"

namespace fenkit {

class Leads {
 public:
  static constexpr int kFar = 3;

  void add(const std::string& file, size_t line, int distance);
  int distanceOf(const std::string& file, size_t line) const;
  int rankOf(const Change& change) const;

  // From each line to the condition that guards it, and to where its names get their values.
  void spread(const SourceFiles& files);

 private:
  std::map<std::pair<std::string, size_t>, int> distances_;
};

// The lines that threw or crashed, and those with a text that was or should have been printed.
Leads leadsFromFailures(const Record& record, const SourceFiles& files);
Leads leadsFromError(const BuildError& error, const Clues& clues, const SourceFiles& files);

// From the visible cases alone.
Clues cluesFromFailures(const Record& record, const Assignment& assignment);
Clues cluesFromError(const BuildError& error, const Assignment& assignment);

bool failsForPoints(const Step& step, const Record& record);

}  // namespace fenkit
