// Canvas's gradebook export: a column "TITLE (ID)" for each assignment, and a row of maximums.
#include "instructor/lms/gradebook.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// A column without an id is a new assignment that the instructor has typed in, or one of notes.
std::vector<GradeColumn> canvasColumns(const Sheet& sheet, size_t header,
                                       const std::optional<size_t>& maximums) {
  static const Pattern withId(R"((?s)^(.*?)\s*\((\d+)\)\s*$)");
  static const Pattern ofCanvas(
      R"(^(|student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section|notes|)"
      R"(.*(current|final|override)(score|grade|points|status))$)");
  std::vector<GradeColumn> columns;
  bool anyIsSure = false;
  for (size_t column = 0; column < sheet.columnCount(header); column++) {
    const std::string& heading = sheet.cell(header, column);
    const std::string maximum = maximums ? sheet.cell(*maximums, column) : "";
    if (const std::optional<Strings> parts = withId.search(heading)) {
      columns.push_back({column, (*parts)[1], (*parts)[2], maximum, false});
    } else if (!ofCanvas.foundIn(folded(heading))) {
      columns.push_back({column, trim(heading), "", maximum, !readPoints(maximum)});
    }
    anyIsSure = anyIsSure || (!columns.empty() && !columns.back().onlyIfNamed);
  }
  for (GradeColumn& column : columns) {
    column.onlyIfNamed = column.onlyIfNamed && anyIsSure;
  }
  return columns;
}

}  // namespace

std::optional<Gradebook> readCanvasGradebook(const Sheet& sheet, size_t header,
                                             const std::string& wanted) {
  const NamedColumn name(sheet, header, {"Student", "LastName"});
  const NamedColumn firstName(sheet, header, {"FirstName"});
  const NamedColumn id(sheet, header, {"ID"});
  const NamedColumn section(sheet, header, {"Section"});
  const NamedColumn otherIds[] = {{sheet, header, {"SIS User ID"}},
                                  {sheet, header, {"SIS Login ID"}},
                                  {sheet, header, {"Integration ID"}}};
  if (!name || !id) {
    return std::nullopt;
  }
  std::optional<size_t> maximums;
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    maximums = id[row].empty() && folded(name[row]) == "pointspossible" ? row : maximums;
  }
  const GradeColumn column =
      chooseColumn(sheet, header, canvasColumns(sheet, header, maximums), wanted);

  Gradebook book = gradebookFor(column, {name,
                                         firstName,
                                         id,
                                         otherIds[0],
                                         otherIds[1],
                                         otherIds[2],
                                         {sheet, header, {"Root Account"}},
                                         section});
  if (maximums) {
    book.headerRows = {*maximums};
  } else {
    book.whyNoMaximum = "The gradebook has no row \"Points Possible\"";
  }
  if (column.id.empty()) {
    book.advice = {
        "The gradebook's column has no id, so Canvas will look for an assignment with that title, "
        "or offer to make one."};
  }
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    GradebookRow student;
    student.index = row;
    student.name = lastNameFirst(name[row], firstName[row]);
    student.id = id[row];
    student.otherIds = {otherIds[0][row], otherIds[1][row], otherIds[2][row]};
    student.section = section[row];
    student.maximumText = column.maximum;
    if (!student.id.empty() && folded(student.id) != "id") {
      book.rows.push_back(std::move(student));
    }
  }
  return book;
}

}  // namespace fenkit
