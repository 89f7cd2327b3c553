// An instructor's export of a gradebook: its students, the assignment's column and its maximum.
#pragma once

#include "instructor/policy/lateness.hpp"
#include "instructor/sheet/sheet.hpp"

namespace fenkit {

struct Lms;

struct GradebookRow {
  size_t index = 0;  // In the sheet.
  std::string name;
  std::string id;    // The LMS's own.
  Strings otherIds;  // Logins, student numbers and e-mail addresses.
  std::string section;
  std::string maximumText;  // As the file has it.
  Hundredths maximum = 0;

  // Only Moodle's worksheet has these.
  Strings groups;          // The cells that could name their group.
  std::string identifier;  // "Participant 70412".
  std::optional<Timing> timing;
  bool isDraft = false;
  bool isLocked = false;
};

struct Gradebook {
  const Lms* lms = nullptr;
  Sheet sheet;
  std::vector<size_t> headerRows;  // The headings, and any other row that an import needs.
  std::vector<GradebookRow> rows;
  size_t column = 0;
  std::string columnId;               // Its number, or else its title.
  std::vector<size_t> importColumns;  // Those that identify a student, and this assignment's own.
  std::optional<size_t> feedbackColumn;
  std::optional<size_t> feedbackFormatColumn;
  bool hasGroupColumn = false;
  std::string whyNoMaximum;  // If the file has none.
  Strings advice;            // What to know before the upload.

  const std::string& columnName() const { return sheet.cell(headerRows[0], column); }
  std::string gradeIn(const GradebookRow& row) const { return trim(sheet.cell(row.index, column)); }
};

// `wanted` is what --column says, or empty, and `maximum` is for a file that has none. Throws a
// UsageError that says what is wrong or ambiguous.
Gradebook readGradebook(std::string_view bytes, const std::string& fileName,
                        const std::string& wanted = "", std::optional<Hundredths> maximum = {});

// One for each LMS. Each gives nothing unless `header` is the header row of that LMS's export, and
// throws a UsageError if the column cannot be told. The rest of this file is for them.
using GradebookReader = std::optional<Gradebook>(const Sheet& sheet, size_t header,
                                                 const std::string& wanted);
GradebookReader readBlackboardGradebook;
GradebookReader readBrightspaceGradebook;
GradebookReader readCanvasGradebook;
GradebookReader readMoodleGradebook;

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
  std::optional<size_t> index() const { return column_; }

 private:
  const Sheet& sheet_;
  std::optional<size_t> column_;
};

// A gradebook with no rows yet, whose import has `column` and those of `others` that are there.
Gradebook gradebookFor(const GradeColumn& column, std::initializer_list<NamedColumn> others);

// "Okonkwo, Mira", or as much of it as there is.
std::string lastNameFirst(const std::string& last, const std::string& first);

}  // namespace fenkit
