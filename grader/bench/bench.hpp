// The benchmark's parts. Each prints its own table.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

struct Measurement {
  double seconds = 0;
  double allMegabytes = 0;  // The peak of the process and all that it started, together.
  double ownMegabytes = 0;
  std::string output;  // stdout and stderr.
};

// These throw if the command fails. Only watched() gives allMegabytes, which slows a run a little.
Measurement timed(const Strings& command);
Measurement watched(const Strings& command);

// What one does without the kit: compile by hand, run the nine boards, diff.
double baselineSeconds(const Assignment& assignment, const fs::path& work);

double median(std::vector<double> values);

// Writes `files` to `folder`. Each of `changed` gets code that no other submission has had.
void writeSubmission(const fs::path& folder, Files files, const Strings& changed);

// One of novices/, with the range of grades that a reader of the code gave it.
struct Novice {
  std::string name;
  bool builds;
  int lowest;
  int highest;
  Files files;
};

std::vector<Novice> loadNovices(const Assignment& assignment);

// Every second student has it right, in some style. The others have one of the faulty variants.
void writeClass(const fs::path& folder, const Assignment& assignment, size_t size);

void benchOneSubmission(const Assignment& assignment);
void benchEditsOfNovices(const Assignment& assignment);
void benchInstructorsTests(const Assignment& assignment);
void benchCauses(const Assignment& assignment);
void benchMends(const Assignment& assignment);
void benchFirstRun(const Assignment& assignment);
void benchClass(const Assignment& assignment);
void benchLargeClass(const Assignment& assignment, size_t size);
void benchRerun(const Assignment& assignment, size_t size);
void benchClassroom(const Assignment& assignment, size_t seconds);

}  // namespace fenkit
