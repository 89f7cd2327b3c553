// An instructor's export from Canvas or Moodle, to be filled in and uploaded again.
#pragma once

#include "instructor/gradebook/layout.hpp"
#include "instructor/lms/roster.hpp"
#include "judge/record.hpp"

namespace fenkit {

constexpr size_t kMaxGradebookBytes = size_t{16} << 20;

// What of a record a gradebook needs.
struct Mark {
  Status status = Status::Graded;
  int points = 0;
  int outOf = 0;
};

struct FilledGradebook {
  std::string bytes;
  std::string summary;
  Strings remarks;  // For the instructor: every cell that was left, and every doubt.
};

class Gradebook {
 public:
  // `column` may be empty. Throws a UsageError that says what is wrong or ambiguous.
  Gradebook(std::string_view bytes, const std::string& fileName, const std::string& column);

  // `marks` has one for each of the roster's students.
  FilledGradebook filledWith(const Roster& roster, const std::vector<Mark>& marks) const;

 private:
  void findLayout(std::string_view bytes, const std::string& fileName, const std::string& column);
  std::string scaled(const Mark& mark, const StudentRow& row) const;

  std::optional<Sheet> sheet_;
  GradebookLayout layout_;
  char decimalMark_ = '.';
};

}  // namespace fenkit
