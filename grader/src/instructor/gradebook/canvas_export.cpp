// Canvas's gradebook export: a column "TITLE (ID)" for each assignment, and a row of maximums.
#include <fmt/format.h>

#include "instructor/gradebook/layout.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

size_t canvasColumn(const Sheet& sheet, size_t header, const std::string& wanted) {
  static const Pattern heading(R"((?s)^(.*?)\s*\((\d+)\)\s*$)");
  std::vector<size_t> all;
  std::vector<size_t> exact;
  std::vector<size_t> titled;
  for (size_t column = 0; column < sheet.columnCount(header); column++) {
    const std::string name = composed(sheet.cell(header, column));
    const std::string asked = composed(trim(wanted));
    if (const std::optional<Strings> parts = heading.search(name)) {
      all.push_back(column);
      if (trim(name) == asked) {
        exact.push_back(column);
      }
      if (lowerCase((*parts)[1]) == lowerCase(asked) || (*parts)[2] == asked ||
          lowerCase(trim(name)) == lowerCase(asked)) {
        titled.push_back(column);
      }
    }
  }
  if (all.empty()) {
    throw UsageError(
        "The gradebook has no assignment, such as \"Lab 3 (5512)\", among its columns.");
  }
  const std::vector<size_t>& fitting = wanted.empty() ? all : exact.empty() ? titled : exact;
  if (fitting.empty()) {
    askForColumn(fmt::format("The gradebook has no assignment \"{}\".", wanted), sheet, header,
                 all);
  }
  if (fitting.size() > 1) {
    askForColumn("More than one of the gradebook's columns could be meant.", sheet, header,
                 fitting);
  }
  return fitting[0];
}

}  // namespace

std::optional<GradebookLayout> canvasLayout(const Sheet& sheet, size_t header,
                                            const std::string& wanted) {
  const std::optional<size_t> name = columnNamed(sheet, header, {"Student", "LastName"});
  const std::optional<size_t> firstName = columnNamed(sheet, header, {"FirstName"});
  const std::optional<size_t> id = columnNamed(sheet, header, {"ID"});
  if (!name || !id) {
    return std::nullopt;
  }
  const size_t column = canvasColumn(sheet, header, wanted);
  GradebookLayout layout{"Canvas", column, sheet.cell(header, column), false, {}};
  std::vector<size_t> otherIds;
  for (const char* heading : {"SIS User ID", "SIS Login ID", "Integration ID"}) {
    if (const std::optional<size_t> found = columnNamed(sheet, header, {heading})) {
      otherIds.push_back(*found);
    }
  }

  std::optional<std::string> maximum;
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    StudentRow student;
    student.index = row;
    student.name = sheet.cell(row, *name) + (firstName ? ", " + sheet.cell(row, *firstName) : "");
    student.id = trim(sheet.cell(row, *id));
    if (student.id.empty() && folded(student.name) == "pointspossible") {
      maximum = sheet.cell(row, column);
    } else if (!student.id.empty() && folded(student.id) != "id") {
      for (const size_t other : otherIds) {
        student.otherIds.push_back(sheet.cell(row, other));
      }
      layout.students.push_back(std::move(student));
    }
  }
  if (!maximum) {
    throw UsageError("The gradebook has no row \"Points Possible\", so scores cannot be scaled.");
  }
  for (StudentRow& student : layout.students) {
    student.maximum = *maximum;
  }
  return layout;
}

}  // namespace fenkit
