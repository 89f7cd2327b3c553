// Brightspace's grade export: a column "TITLE Points Grade <Numeric MaxPoints:20>" for each item,
// and "#" before each id. It lacks the number that the download's names start with.
#include "instructor/lms/gradebook.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {

std::optional<Gradebook> readBrightspaceGradebook(const Headings& headings,
                                                  const std::string& wanted) {
  static const Pattern item(
      R"((?si)^(.*?)\s*Points Grade\s*(?:<.*?(?:MaxPoints:\s*([\d.,]+).*)?>)?\s*$)");
  const auto username = headings.find({"Username"});
  const auto number = headings.find({"OrgDefinedId"});
  const auto lineEnd = headings.find({"End-of-Line Indicator"});
  std::vector<GradeColumn> columns;
  for (size_t column = 0; column < headings.all().size(); column++) {
    if (const std::optional<Strings> parts = item.search(headings.all()[column])) {
      columns.push_back({column, (*parts)[1], "", (*parts)[2], false});
    }
  }
  if ((!username && !number) || (columns.empty() && !lineEnd)) {
    return std::nullopt;
  }
  if (columns.empty()) {
    throw UsageError("The gradebook has no column \"... Points Grade\". Export it with points.");
  }
  const auto lastName = headings.find({"Last Name"});
  Gradebook book =
      gradebookFor(headings, chooseColumn(headings, columns, wanted),
                   {.ids = {username, number},
                    .otherIds = {username, number, headings.find({"Email"})},
                    .lastName = lastName,
                    .firstName = headings.find({"First Name"}),
                    .section = headings.find({"Sections", "Section", "Section Membership"}),
                    .forImport = {username, number, lineEnd}});  // It takes no names.
  if (!lastName) {
    book.advice.emplace_back(
        "Export the gradebook with last and first names: Brightspace's download has no other "
        "clue.");
  }
  if (!lineEnd) {
    book.advice.emplace_back(
        "Brightspace will want a last column \"End-of-Line Indicator\", with # in each row.");
  }
  return book;
}

}  // namespace fenkit
