#include "instructor/gradebook/layout.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace fenkit {

GradeColumn chooseColumn(const Sheet& sheet, size_t header, const std::vector<GradeColumn>& columns,
                         const std::string& wanted) {
  const auto those = [&](const auto& fits) {
    std::vector<size_t> indexes;
    for (const GradeColumn& column : columns) {
      if (fits(column, composed(trim(sheet.cell(header, column.index))))) {
        indexes.push_back(column.index);
      }
    }
    return indexes;
  };
  const std::string asked = composed(trim(wanted));
  const auto usual =
      those([](const GradeColumn& each, const std::string&) { return !each.onlyIfNamed; });
  const auto exact =
      those([&](const GradeColumn&, const std::string& heading) { return heading == asked; });
  const auto titled = those([&](const GradeColumn& each, const std::string& heading) {
    return hasItem({lowerCase(composed(each.title)), each.id, lowerCase(heading)},
                   lowerCase(asked));
  });
  const std::vector<size_t>& fitting = asked.empty() ? usual : exact.empty() ? titled : exact;
  if (columns.empty()) {
    throw UsageError("The gradebook has no assignment among its columns. Export it with one.");
  }
  if (fitting.empty()) {
    askForColumn(asked.empty() ? "None of the gradebook's columns is surely an assignment."
                               : fmt::format("The gradebook has no assignment \"{}\".", wanted),
                 sheet, header,
                 usual.empty() ? those([](const auto&, const auto&) { return true; }) : usual);
  }
  if (fitting.size() > 1) {
    askForColumn("More than one of the gradebook's columns could be meant.", sheet, header,
                 fitting);
  }
  return *std::find_if(columns.begin(), columns.end(),
                       [&](const GradeColumn& each) { return each.index == fitting[0]; });
}

void askForColumn(const std::string& problem, const Sheet& sheet, size_t header,
                  const std::vector<size_t>& columns) {
  std::string message = problem + " Name one of these with --column:";
  for (const size_t column : columns) {
    message += "\n  " + sheet.cell(header, column);
  }
  throw UsageError(message);
}

std::string lastNameFirst(const std::string& last, const std::string& first) {
  return last.empty() || first.empty() ? last + first : last + ", " + first;
}

}  // namespace fenkit
