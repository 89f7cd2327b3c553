// An instructor's export from an LMS, to be filled in and uploaded again.
#pragma once

#include "instructor/gradebook/matching.hpp"
#include "instructor/policy/final_grade.hpp"

namespace fenkit {

struct GradebookOptions {
  std::string column;                 // Empty if the file has only one assignment.
  std::optional<Hundredths> maximum;  // For a file that does not say.
  bool keepGrades = false;
};

// What of a student a gradebook needs.
struct Mark {
  Status status = Status::Graded;
  FinalGrade grade;
  std::string lostPoints;  // A sentence for each step that failed, for a column of feedback.
};

struct FilledGradebook {
  std::string bytes;
  std::string summary;
  Strings remarks;  // For the instructor: every cell that was left, and every doubt.
  // For each mark, the last line of its sum, if it has a cell with a number.
  std::vector<std::optional<SumLine>> sumLines{};
  Strings advice{};  // What to know before the upload.
};

class Gradebook {
 public:
  // Throws a UsageError that says what is wrong or ambiguous.
  Gradebook(std::string_view bytes, const std::string& fileName, GradebookOptions options);

  const GradebookLayout& layout() const { return layout_; }

  // For the filled file: the export's own, but ".csv" for a workbook, which no LMS imports.
  const std::string& extension() const { return extension_; }

  // `marks` has one for each of the roster's students.
  FilledGradebook filledWith(const Roster& roster, const std::vector<Mark>& marks) const;

 private:
  struct Entry;

  void findLayout(std::string_view bytes, const std::string& fileName);
  Hundredths maximumFor(const StudentRow& row) const;
  Entry entryFor(const StudentRow& row, const Mark& mark) const;

  GradebookOptions options_;
  std::optional<Sheet> sheet_;
  GradebookLayout layout_;
  std::string extension_;
  char decimalMark_ = '.';
};

}  // namespace fenkit
