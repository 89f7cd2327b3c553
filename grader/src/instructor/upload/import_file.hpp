// The file of grades for the LMS. It has only this assignment, and only the rows that it fills in,
// so that importing it can destroy nothing.
#pragma once

#include "instructor/upload/history.hpp"

namespace fenkit {

// Which of the grades that a gradebook already has may be replaced.
enum class Replace { None, Ours, All };

struct ImportFile {
  std::string bytes;
  std::string summary;
  Strings remarks;  // For the instructor: every cell that was left, and every doubt.
};

// "gradebook.csv", or "gradebook.xls" for Blackboard's text with tabs.
std::string importFileName(const Gradebook& book);

// A grade on the scale of the row's cell.
Hundredths pointsInCell(Hundredths grade, int maxScore, const GradebookRow& row,
                        const Gradebook& book);

// New texts for the student's row, by column: the sum, the lost points and the comment. They take
// the place of our earlier text, and leave the instructor's. None without a column for feedback.
std::map<size_t, std::string> feedbackCells(const Student& student, const Gradebook& book);

// Also notes what became of each cell, in the student and in `history`.
ImportFile makeImportFile(const Gradebook& book, Replace replace, std::vector<Student>& students,
                          History& history);

}  // namespace fenkit
