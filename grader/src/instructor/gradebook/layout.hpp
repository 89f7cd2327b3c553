// Finds what matters in a gradebook: the students, the grade column and its maximum.
#pragma once

#include <optional>

#include "instructor/sheet/sheet.hpp"

namespace fenkit {

struct StudentRow {
  size_t index = 0;  // In the sheet.
  std::string name;
  std::string id;       // The LMS's own, as in the names of downloaded files.
  Strings otherIds;     // Logins, student numbers and e-mail addresses.
  Strings groups;       // The cells that could name their group.
  std::string maximum;  // As the file has it.
  bool locked = false;
};

struct GradebookLayout {
  std::string lms;
  size_t column = 0;
  std::string columnName;
  bool capsAtMaximum = false;  // The LMS would skip a higher grade.
  std::vector<StudentRow> students;
};

// One for each LMS. Each gives nothing unless `header` is the header row of that LMS's export, and
// throws a UsageError if the column cannot be told. `wanted` is what --column says, or empty.
std::optional<GradebookLayout> canvasLayout(const Sheet& sheet, size_t header,
                                            const std::string& wanted);
std::optional<GradebookLayout> moodleLayout(const Sheet& sheet, size_t header,
                                            const std::string& wanted);

// The first column with one of these headings, whatever their case and spacing.
std::optional<size_t> columnNamed(const Sheet& sheet, size_t header, const Strings& names);

// Throws a UsageError that ends in the headings of `columns`, one a line.
[[noreturn]] void askForColumn(const std::string& problem, const Sheet& sheet, size_t header,
                               const std::vector<size_t>& columns);

}  // namespace fenkit
