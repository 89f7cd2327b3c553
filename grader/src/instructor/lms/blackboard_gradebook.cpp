// Blackboard's Grade Centre: a column "TITLE [Total Pts: 20 Score] |ID" for each assignment. Four
// columns of notes and feedback may follow it.
#include <fmt/format.h>

#include "instructor/lms/gradebook.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// Totals have words before their number: "up to 20".
std::vector<GradeColumn> blackboardColumns(const Strings& headings) {
  static const Pattern heading(
      R"((?s)^(.*?)\s*(?:\[[^\[\]:]*:\s*([^\d\[\]]*)(\d[\d.,]*)[^\[\]]*\]\s*)?\|\s*(\d+)\s*$)");
  std::vector<GradeColumn> columns;
  for (size_t column = 0; column < headings.size(); column++) {
    if (const std::optional<Strings> parts = heading.search(headings[column]);
        parts && (*parts)[2].empty()) {
      columns.push_back({column, (*parts)[1], (*parts)[4], (*parts)[3], false});
    }
  }
  return columns;
}

void findBlackboardFeedback(const Strings& headings, Gradebook& book) {
  for (size_t column = book.column + 1;
       column < headings.size() && !contains(headings[column], "|"); column++) {
    const std::string heading = folded(headings[column]);
    if (heading == "feedbacktolearner" || heading == "feedbacktouser") {
      book.feedbackColumn = column;
    } else if (heading == "feedbackformat") {
      book.feedbackFormatColumn = column;
    } else if (heading != "gradingnotes" && heading != "notesformat") {
      continue;
    }
    book.importColumns.insert(column);
  }
  if (!book.feedbackColumn) {
    book.advice.emplace_back(
        "For feedback in Blackboard, download this one column with its comments.");
  }
}

}  // namespace

std::optional<Gradebook> readBlackboardGradebook(const Headings& headings,
                                                 const std::string& wanted) {
  static const Pattern notPoints(R"((Percentage|Letter|Text|Complete/Incomplete)\]\s*\|)");
  const auto username = headings.find(
      {"Username", "Benutzername", "Nom d'utilisateur", "Nombre de usuario", "Gebruikersnaam"});
  const std::vector<GradeColumn> columns = blackboardColumns(headings.all());
  if (!username || columns.empty()) {
    return std::nullopt;
  }
  const auto lastName = headings.find({"Last Name", "Nachname", "Nom", "Apellidos", "Achternaam"});
  const auto firstName = headings.find({"First Name", "Vorname", "Prénom", "Nombre", "Voornaam"});
  const auto number = headings.find({"Student ID"});
  GradeColumn column = chooseColumn(headings, columns, wanted);
  const std::optional<Strings> shown = notPoints.search(headings.all()[column.index]);
  column.maximum = shown ? "" : column.maximum;

  Gradebook book = gradebookFor(headings, column,
                                {.ids = {username},
                                 .otherIds = {username, number},
                                 .lastName = lastName,
                                 .firstName = firstName,
                                 .section = headings.find({"Section", "Child Course ID"}),
                                 .forImport = {lastName, firstName, username, number}});
  if (shown) {
    book.whyNoMaximum =
        fmt::format("Blackboard shows the column as \"{}\", not as a score", (*shown)[1]);
  }
  findBlackboardFeedback(headings.all(), book);
  return book;
}

}  // namespace fenkit
