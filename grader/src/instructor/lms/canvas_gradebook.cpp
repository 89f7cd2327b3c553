// Canvas's gradebook export: a column "TITLE (ID)" for each assignment, and a row of maximums.
#include "instructor/lms/gradebook.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// A column without an id is a new assignment that the instructor has typed in, or one of notes.
std::vector<GradeColumn> canvasColumns(const Headings& headings, std::optional<size_t> maximums) {
  static const Pattern withId(R"((?s)^(.*?)\s*\((\d+)\)\s*$)");
  static const Pattern ofCanvas(
      R"(^(|student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section|notes|)"
      R"(.*(current|final|override)(score|grade|points|status))$)");
  std::vector<GradeColumn> columns;
  bool anyIsSure = false;
  for (size_t column = 0; column < headings.all().size(); column++) {
    const std::string& heading = headings.all()[column];
    const std::string maximum = maximums ? headings.sheet.cell(*maximums, column) : "";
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

std::optional<Gradebook> readCanvasGradebook(const Headings& headings, const std::string& wanted) {
  const auto name = headings.find({"Student", "LastName"});
  const auto id = headings.find({"ID"});
  if (!name || !id) {
    return std::nullopt;
  }
  std::optional<size_t> maximums;
  for (size_t row = headings.row + 1; row < headings.sheet.rowCount(); row++) {
    if (headings.cell(row, id).empty() && folded(headings.cell(row, name)) == "pointspossible") {
      maximums = row;
    }
  }
  const GradeColumn column = chooseColumn(headings, canvasColumns(headings, maximums), wanted);
  StudentColumns students = {
      .ids = {id},
      .otherIds = {headings.find({"SIS User ID"}), headings.find({"SIS Login ID"}),
                   headings.find({"Integration ID"})},
      .lastName = name,
      .firstName = headings.find({"FirstName"}),
      .section = headings.find({"Section"}),
      .forImport = {name, id, headings.find({"Root Account"})}};
  append(students.forImport, students.otherIds);
  append(students.forImport, {students.firstName, students.section});

  Gradebook book = gradebookFor(headings, column, students);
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
  return book;
}

}  // namespace fenkit
