// The stage `judge`: from what a submission did to its record. It starts no process.
#pragma once

#include "assignment/catalogue.hpp"
#include "judge/step_result.hpp"

namespace fenkit {

// All that was seen of one step.
struct StepFindings {
  const Step* step;
  StepVerdicts verdicts = {};
  std::optional<std::string> buildErrors = {};  // If its program was not built.
  bool blocksTheWork = false;                   // They mean that the submission does not compile.
};

// Of steps whose programs have the same sources.
struct Findings {
  std::vector<StepFindings> steps;
  Files studentFiles;  // Those that the programs are made of.
  Files allFiles;      // With the given ones and the drivers.
  std::string warnings;
  Strings repairs;
};

// A record with only those steps. `showsUntried` judges extra credit even if it was not begun.
Record judge(Findings findings, const Catalogue& catalogue, const Rules& rules, bool showsUntried);

// Puts such a record's steps and remarks into the whole submission's.
void addPart(Record& record, const Record& part);

// Notes for the instructor, on what the code should use and does not.
Strings unmetExpectations(const std::vector<Expectation>& expectations, const Files& sources);

}  // namespace fenkit
