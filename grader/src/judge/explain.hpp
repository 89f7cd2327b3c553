// The stage `explain`: from scored steps to what people read. It starts no process.
#pragma once

#include "assignment/catalogue.hpp"
#include "judge/step_result.hpp"

namespace fenkit {

struct BuildFailure {
  std::string messages;
  bool stopsTheWork;  // They mean that the submission does not compile.
};

// What came of building programs that have the same sources.
struct BuildReport {
  std::map<std::string, BuildFailure> failures;  // By the name of a step whose program is missing.
  Files studentFiles;                            // Those that the programs are made of.
  Files allFiles;                                // With the given ones and the drivers.
  std::string warnings;
  Strings repairs;
};

// The result of the steps that were built together. The cache keeps these.
struct GroupResult {
  std::vector<StepResult> steps;
  std::optional<BuildError> buildError;  // If the submission does not compile.
  std::string firstToMend;
  Strings repairs;
  Strings notes;
  Strings instructorNotes;
  Strings rulesUsed;
};

// `showsUntried` explains extra credit even if it was not begun.
GroupResult explain(std::vector<ScoredStep> steps, const BuildReport& build,
                    const Catalogue& catalogue, const Rules& rules, bool showsUntried);

// Puts a group's steps and remarks into the whole submission's record.
void addToRecord(const GroupResult& group, Record& record);

// Notes for the instructor, on what the code should use and does not.
Strings unmetExpectations(const std::vector<Expectation>& expectations, const Files& sources);

}  // namespace fenkit
