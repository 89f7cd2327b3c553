// An instructor's export of a gradebook: its students, the assignment's column and its maximum.
#pragma once

#include <set>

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
  std::string columnId;            // Its number, or else its title.
  std::set<size_t> importColumns;  // Those that identify a student, and this assignment's own.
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

// The rest of this file is for the readers of each LMS's export.

// A sheet, and the row that may be its header.
struct Headings {
  const Sheet& sheet;
  size_t row;

  const Strings& all() const { return sheet.cells(row); }
  // The column under the first of these headings that there is.
  std::optional<size_t> find(const Strings& names) const { return columnNamed(sheet, row, names); }
  // Trimmed. Empty if there is no such column.
  std::string cell(size_t inRow, std::optional<size_t> column) const {
    return column ? trim(sheet.cell(inRow, *column)) : "";
  }
};

// Each gives nothing unless the headings are those of its LMS, and throws a UsageError if the
// column cannot be told.
using GradebookReader = std::optional<Gradebook>(const Headings& headings,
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
GradeColumn chooseColumn(const Headings& headings, const std::vector<GradeColumn>& columns,
                         const std::string& wanted);

// Throws a UsageError that ends in the `choices`, one a line.
[[noreturn]] void askForColumn(const std::string& problem, const Strings& choices);

// Where an export says who each student is. Any of them may be missing.
struct StudentColumns {
  using Column = std::optional<size_t>;

  std::vector<Column> ids;  // The first that is not empty is the student's id.
  std::vector<Column> otherIds;
  Column lastName;
  Column firstName;
  Column section;
  std::vector<Column> forImport;  // Those that the LMS wants back beside the grade.
};

// With a student for each row that has an id.
Gradebook gradebookFor(const Headings& headings, const GradeColumn& column,
                       const StudentColumns& students);

}  // namespace fenkit
