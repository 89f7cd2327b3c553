// Blackboard's Grade Centre: a column "TITLE [Total Pts: 20 Score] |ID" for each assignment. Four
// columns of notes and feedback may follow it.
#include <fmt/format.h>

#include "instructor/lms/gradebook.hpp"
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

void findBlackboardFeedback(const Sheet& sheet, size_t header, Gradebook& book) {
  for (size_t column = book.column + 1;
       column < sheet.columnCount(header) && !contains(sheet.cell(header, column), "|"); column++) {
    const std::string heading = folded(sheet.cell(header, column));
    if (heading == "feedbacktolearner" || heading == "feedbacktouser") {
      book.feedbackColumn = column;
    } else if (heading == "feedbackformat") {
      book.feedbackFormatColumn = column;
    } else if (heading != "gradingnotes" && heading != "notesformat") {
      continue;
    }
    book.importColumns.push_back(column);
  }
  if (!book.feedbackColumn) {
    book.advice.emplace_back(
        "For feedback in Blackboard, download this one column with its comments.");
  }
}

}  // namespace

std::optional<Gradebook> readBlackboardGradebook(const Sheet& sheet, size_t header,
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

  Gradebook book = gradebookFor(column, {lastName, firstName, username, number});
  if (const std::optional<Strings> shown = notPoints.search(sheet.cell(header, column.index))) {
    book.whyNoMaximum =
        fmt::format("Blackboard shows the column as \"{}\", not as a score", (*shown)[1]);
  }
  findBlackboardFeedback(sheet, header, book);
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    GradebookRow student;
    student.index = row;
    student.id = username[row];
    student.name = lastNameFirst(lastName[row], firstName[row]);
    student.otherIds = {student.id, number[row]};
    student.section = section[row];
    student.maximumText = book.whyNoMaximum.empty() ? column.maximum : "";
    if (!student.id.empty()) {
      book.rows.push_back(std::move(student));
    }
  }
  return book;
}

}  // namespace fenkit
