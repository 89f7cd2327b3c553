// Takes a class from its download to the files in the output folder.
#pragma once

#include <functional>

#include "grade/grader.hpp"
#include "instructor/upload/import_file.hpp"

namespace fenkit {

struct ClassJob {
  std::string download;
  std::string out;
  std::string gradebook;  // Empty for none.
  std::string column;     // Empty if it has only one assignment.
  std::optional<Hundredths> maximum;
  Replace replace = Replace::Ours;
  std::string policy;            // Empty for the last run's, or else the one in `out`.
  Strings adjustments;           // Besides the one in `out`.
  Strings earlier;               // Earlier terms, to look for copies in.
  bool addsExtraCredit = false;  // Whatever the policy says.
  bool seeksNoMends = false;     // But those that were found before.
  uint64_t jobs = 1;
  GradeOptions grading;
  std::string command;  // For a shell, to run this again.
};

struct ClassOutcome {
  std::string summary;
  size_t faults = 0;  // Students whom the grader failed.
};

enum class ClassPass { Grades, Mends };

// Hears of each student that is done, from one thread at a time, and once at the start of a pass.
using ProgressListener = std::function<void(ClassPass pass, size_t done, size_t total)>;

// Whatever is wrong with the call throws before anything is graded.
ClassOutcome gradeClass(const Assignment& assignment, const ClassJob& call,
                        const ProgressListener& onProgress);

}  // namespace fenkit
