// Takes a class from its download to the files in the output folder.
#pragma once

#include <functional>

#include "grade/grader.hpp"
#include "instructor/gradebook/gradebook.hpp"

namespace fenkit {

struct ClassJob {
  fs::path download;
  fs::path out;
  fs::path gradebook;  // Empty for none.
  GradebookOptions filling;
  fs::path policy;                // Empty for the one in `out`.
  fs::path adjustments;           // The same.
  std::vector<fs::path> earlier;  // Earlier terms, to look for copies in.
  bool addExtraCredit = false;
  bool seekMends = true;
  size_t jobs = 1;
  GradeOptions grading;
};

struct ClassOutcome {
  std::string summary;
  size_t faults = 0;  // Students whom the grader failed.
};

enum class ClassPass { Grades, Mends };

// Hears of each student that is done, from one thread at a time, and once at the start of a pass.
using ProgressListener = std::function<void(ClassPass pass, size_t done, size_t total)>;

// Whatever is wrong with the call throws before anything is graded.
ClassOutcome gradeClass(const Assignment& assignment, const ClassJob& job,
                        const ProgressListener& onProgress);

}  // namespace fenkit
