#pragma once

#include "assignment/assignment.hpp"
#include "judge/record.hpp"
#include "mend/line_distances.hpp"

namespace fenkit {

// What an edit may draw on besides the student's own code. None of it is secret.
struct Clues {
  LineDistances distances;
  std::string firstError;  // Empty if the code builds.
  Strings blamedNames;     // Those that the compiler's errors quote.
  std::set<FileAndLine> blamedLines;
  Files given;
  std::vector<std::pair<std::string, std::string>> misprints;  // A line as it is, and should be.
  std::string characters;  // From the parts of failing cases that matter.
  Strings alphabets;       // For each failing step, the characters that its valid inputs use.
};

// `record` is of the visible cases alone.
Clues cluesFromFailures(const Record& record, const Assignment& assignment,
                        const SourceFiles& files);
Clues cluesFromError(const BuildError& error, const Assignment& assignment,
                     const SourceFiles& files);

// The steps that were left out, which no small edit can make pass.
Strings unwrittenSteps(const Record& record, const Assignment& assignment, const Files& files);

// Does the step fail in a way that a mend could be credited for?
bool failsForPoints(const Step& step, const Record& record);

}  // namespace fenkit
