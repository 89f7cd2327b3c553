// Finds what matters in a gradebook: the students, the grade column and its maximum.
#pragma once

#include <optional>

#include "instructor/sheet/sheet.hpp"

namespace fenkit {

struct StudentRow {
  size_t index = 0;  // In the sheet.
  std::string name;
  std::string id;    // The LMS's own.
  Strings otherIds;  // Logins, student numbers and e-mail addresses.
  Strings groups;    // The cells that could name their group.
  std::string section;
  std::string maximum;  // As the file has it.
  bool locked = false;

  // Only Moodle's worksheet has these.
  std::string identifier;              // "Participant 70412".
  std::string submitted;               // As Moment::text() gives it.
  std::optional<int64_t> secondsLate;  // After any extension in Moodle. 0 if on time.
  bool draft = false;
};

struct GradebookLayout {
  std::string lms;
  size_t column = 0;
  std::string columnName;
  std::vector<StudentRow> students;
  std::optional<size_t> feedbackColumn;
  std::optional<size_t> feedbackFormatColumn;
  bool hasGroupColumn = false;
  bool capsAtMaximum = false;  // The LMS would skip a higher grade.
  std::string whyNoMaximum;    // If the file has none.
  Strings advice;              // What to know before the upload.
};

// One for each LMS. Each gives nothing unless `header` is the header row of that LMS's export, and
// throws a UsageError if the column cannot be told. `wanted` is what --column says, or empty.
using LayoutFinder = std::optional<GradebookLayout>(const Sheet& sheet, size_t header,
                                                    const std::string& wanted);
LayoutFinder canvasLayout;
LayoutFinder blackboardLayout;
LayoutFinder brightspaceLayout;
LayoutFinder moodleLayout;

// A column that could be the assignment's.
struct GradeColumn {
  size_t index = 0;
  std::string title;
  std::string id;
  std::string maximum;
  bool onlyIfNamed = false;
};

// The one that `wanted` names by its heading, title or id, or else the only one.
GradeColumn chooseColumn(const Sheet& sheet, size_t header, const std::vector<GradeColumn>& columns,
                         const std::string& wanted);

// Throws a UsageError that ends in the headings of `columns`, one a line.
[[noreturn]] void askForColumn(const std::string& problem, const Sheet& sheet, size_t header,
                               const std::vector<size_t>& columns);

// Gives a row's cell under the first of these headings, trimmed, or nothing if there is none.
class NamedColumn {
 public:
  NamedColumn(const Sheet& sheet, size_t header, const Strings& names)
      : sheet_(sheet), column_(columnNamed(sheet, header, names)) {}
  explicit operator bool() const { return column_.has_value(); }
  std::string operator[](size_t row) const {
    return column_ ? trim(sheet_.cell(row, *column_)) : "";
  }

 private:
  const Sheet& sheet_;
  std::optional<size_t> column_;
};

// "Okonkwo, Mira", or as much of it as there is.
std::string lastNameFirst(const std::string& last, const std::string& first);

}  // namespace fenkit
