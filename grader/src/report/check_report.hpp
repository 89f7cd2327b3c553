// The student's view of a record: one screen, with one thing to fix.
#pragma once

#include "assignment/assignment.hpp"
#include "report/text_report.hpp"

namespace fenkit {

struct CheckContext {
  std::string onlyStep;  // Empty for all.
  fs::path folder;       // As the student would type it.
  std::string command;   // Likewise: "grader/fenkit".
  std::string dirFlag;   // " --dir DIR", if they gave one.

  // "grader/fenkit WORDS --dir DIR"
  std::string call(const std::string& words) const { return command + " " + words + dirFlag; }
};

// Code with an error is never done, whatever passes without it.
bool isDone(const Record& record, const std::string& onlyStep);

// The step to work on: the one that holds the first fault.
// Extra credit counts only if it was asked for.
const StepResult* stepToFix(const Record& record, const std::string& onlyStep);

// The same, or else extra credit that was begun. Of warm-ups, else the first that is not done.
const StepResult* stepToShow(const Record& record, const Assignment& assignment,
                             const std::string& onlyStep);

std::string checkReport(const Record& record, const Assignment& assignment,
                        const CheckContext& context, TextStyle style);

}  // namespace fenkit
