// What the unedited code does with the visible cases, and so which few to try an edit on.
#pragma once

#include "mend/clues.hpp"
#include "mend/combined_program.hpp"

namespace fenkit {

// Cases, with which of them the unedited code passes when they run in this order.
struct Checklist {
  StepCases cases;
  std::vector<bool> passed;
};

// How an edit does on a checklist.
struct Tally {
  size_t gained = 0;
  size_t lost = 0;
  size_t stillFailing = 0;  // In required steps.
  bool timesOut = false;

  bool isGain() const { return gained > 0 && lost == 0; }
};

struct Evidence {
  Checklist few;     // For every edit: a few failing cases, and a few passing ones beside them.
  Checklist sample;  // For those that gain there: some cases of each kind.
  StepCases all;     // Of the failing steps.
  Coverage ofFailing;
  std::vector<Coverage> ofPassing;  // By step.
  bool hangs = false;
};

// The groups that have a required step that fails.
std::vector<const StepGroup*> failingStepGroups(const Plan& plan, const Record& record);

Evidence gatherEvidence(const CombinedProgram& combined,
                        const std::vector<const StepGroup*>& stepGroups, const Plan& plan,
                        const Record& record, const CaseLimits& limits);

Tally tallyOf(const CombinedProgram& combined, ProgramRunner& runner, const Checklist& checklist);

// Those of `edits` that gain nothing. They share a process, which costs far more than a few cases
// do.
std::set<size_t> uselessAmong(const std::vector<size_t>& edits, const CombinedProgram& combined,
                              ProgramRunner& runner, const Checklist& checklist);

// The edit that `runner` obeys passed the checklists but not the grader: they get cases that it
// fails.
void learnFromMiss(Evidence& evidence, const CombinedProgram& combined, ProgramRunner& runner);

// The fewer passing cases run a line that failing ones do, the nearer it is.
void addCoverageDistances(LineDistances& distances, const Evidence& evidence,
                          const std::vector<MarkedLines>& marks);

// The lines that only failing cases ran.
std::vector<Place> suspectsOf(const Evidence& evidence, const std::vector<MarkedLines>& marks,
                              const SourceFiles& files);

}  // namespace fenkit
