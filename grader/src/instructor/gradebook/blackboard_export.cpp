// Blackboard's Grade Centre: a column "TITLE [Total Pts: 20 Score] |ID" for each assignment. Four
// columns of notes and feedback may follow it.
#include <fmt/format.h>

#include "instructor/gradebook/layout.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// Totals have words before their number: "up to 20".
std::vector<GradeColumn> blackboardColumns(const Sheet& sheet, size_t header) {
  static const Pattern heading(
      R"((?s)^(.*?)\s*(?:\[[^\[\]:]*:\s*([^\d\[\]]*)(\d[\d.,]*)[^\[\]]*\]\s*)?\|\s*(\d+)\s*$)");
  std::vector<GradeColumn> columns;
  for (size_t column = 0; column < sheet.columnCount(header); column++) {
    if (const std::optional<Strings> parts = heading.search(sheet.cell(header, column));
        parts && (*parts)[2].empty()) {
      columns.push_back({column, (*parts)[1], (*parts)[4], (*parts)[3], false});
    }
  }
  return columns;
}

void findBlackboardFeedback(const Sheet& sheet, size_t header, GradebookLayout& layout) {
  for (size_t column = layout.column + 1;
       column < sheet.columnCount(header) && !contains(sheet.cell(header, column), "|"); column++) {
    const std::string heading = folded(sheet.cell(header, column));
    if (heading == "feedbacktolearner" || heading == "feedbacktouser") {
      layout.feedbackColumn = column;
    } else if (heading == "feedbackformat") {
      layout.feedbackFormatColumn = column;
    }
  }
  if (!layout.feedbackColumn) {
    layout.advice.emplace_back(
        "For feedback in Blackboard, download this one column with its comments.");
  }
}

}  // namespace

std::optional<GradebookLayout> blackboardLayout(const Sheet& sheet, size_t header,
                                                const std::string& wanted) {
  static const Pattern notPoints(R"((Percentage|Letter|Text|Complete/Incomplete)\]\s*\|)");
  const NamedColumn username(
      sheet, header,
      {"Username", "Benutzername", "Nom d'utilisateur", "Nombre de usuario", "Gebruikersnaam"});
  const std::vector<GradeColumn> columns = blackboardColumns(sheet, header);
  if (!username || columns.empty()) {
    return std::nullopt;
  }
  const NamedColumn lastName(sheet, header,
                             {"Last Name", "Nachname", "Nom", "Apellidos", "Achternaam"});
  const NamedColumn firstName(sheet, header,
                              {"First Name", "Vorname", "Prénom", "Nombre", "Voornaam"});
  const NamedColumn number(sheet, header, {"Student ID"});
  const NamedColumn section(sheet, header, {"Section", "Child Course ID"});
  const GradeColumn column = chooseColumn(sheet, header, columns, wanted);

  GradebookLayout layout;
  layout.lms = "Blackboard";
  layout.column = column.index;
  if (const std::optional<Strings> shown = notPoints.search(sheet.cell(header, column.index))) {
    layout.whyNoMaximum =
        fmt::format("Blackboard shows the column as \"{}\", not as a score", (*shown)[1]);
  }
  findBlackboardFeedback(sheet, header, layout);
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    StudentRow student;
    student.index = row;
    student.id = username[row];
    student.name = lastNameFirst(lastName[row], firstName[row]);
    student.otherIds = {student.id, number[row]};
    student.section = section[row];
    student.maximum = layout.whyNoMaximum.empty() ? column.maximum : "";
    if (!student.id.empty()) {
      layout.students.push_back(std::move(student));
    }
  }
  return layout;
}

}  // namespace fenkit
