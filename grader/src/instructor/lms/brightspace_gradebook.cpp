// Brightspace's grade export: a column "TITLE Points Grade <Numeric MaxPoints:20>" for each item,
// and "#" before each id. It lacks the number that the download's names start with.
#include "instructor/lms/gradebook.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {

std::optional<Gradebook> readBrightspaceGradebook(const Sheet& sheet, size_t header,
                                                  const std::string& wanted) {
  static const Pattern item(
      R"((?si)^(.*?)\s*Points Grade\s*(?:<.*?(?:MaxPoints:\s*([\d.,]+).*)?>)?\s*$)");
  const NamedColumn username(sheet, header, {"Username"});
  const NamedColumn number(sheet, header, {"OrgDefinedId"});
  const NamedColumn lineEnd(sheet, header, {"End-of-Line Indicator"});
  std::vector<GradeColumn> columns;
  for (size_t column = 0; column < sheet.columnCount(header); column++) {
    if (const std::optional<Strings> parts = item.search(sheet.cell(header, column))) {
      columns.push_back({column, (*parts)[1], "", (*parts)[2], false});
    }
  }
  if ((!username && !number) || (columns.empty() && !lineEnd)) {
    return std::nullopt;
  }
  if (columns.empty()) {
    throw UsageError("The gradebook has no column \"... Points Grade\". Export it with points.");
  }
  const NamedColumn lastName(sheet, header, {"Last Name"});
  const NamedColumn firstName(sheet, header, {"First Name"});
  const NamedColumn email(sheet, header, {"Email"});
  const NamedColumn section(sheet, header, {"Sections", "Section", "Section Membership"});
  const GradeColumn column = chooseColumn(sheet, header, columns, wanted);

  Gradebook book = gradebookFor(column, {username, number, lineEnd});  // It takes no names.
  if (!lastName) {
    book.advice.emplace_back(
        "Export the gradebook with last and first names: Brightspace's download has no other "
        "clue.");
  }
  if (!lineEnd) {
    book.advice.emplace_back(
        "Brightspace will want a last column \"End-of-Line Indicator\", with # in each row.");
  }
  const auto bare = [](const std::string& id) { return id.substr(id.starts_with('#') ? 1 : 0); };
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    GradebookRow student;
    student.index = row;
    student.otherIds = {bare(username[row]), bare(number[row]), email[row]};
    student.id = student.otherIds[student.otherIds[0].empty() ? 1 : 0];
    student.name = lastNameFirst(lastName[row], firstName[row]);
    student.section = section[row];
    student.maximumText = column.maximum;
    if (!student.id.empty()) {
      book.rows.push_back(std::move(student));
    }
  }
  return book;
}

}  // namespace fenkit
