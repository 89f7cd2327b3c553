// Grades work that does not compile, by leaving out what holds the errors.
#pragma once

#include <functional>

#include "intake/submission.hpp"
#include "judge/record.hpp"

namespace fenkit {

// However many errors there are, `grade` is called no more often than this, by two threads.
constexpr size_t kMostBuildsToSetAside = 32;

// `asWritten` is what `grade` gives `submission`. Its status and its error stay. Nothing but the
// stubs is ever put in.
Record gradeWhatCompiles(const Submission& submission, const Assignment& assignment,
                         const Record& asWritten,
                         const std::function<Record(const Submission&)>& grade);

}  // namespace fenkit
