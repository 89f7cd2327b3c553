#include "instructor/gradebook/layout.hpp"

#include "support/errors.hpp"

namespace fenkit {

std::optional<size_t> columnNamed(const Sheet& sheet, size_t header, const Strings& names) {
  for (const std::string& name : names) {
    for (size_t column = 0; column < sheet.columnCount(header); column++) {
      if (folded(sheet.cell(header, column)) == folded(name)) {
        return column;
      }
    }
  }
  return std::nullopt;
}

void askForColumn(const std::string& problem, const Sheet& sheet, size_t header,
                  const std::vector<size_t>& columns) {
  std::string message = problem + " Name one of these with --column:";
  for (const size_t column : columns) {
    message += "\n  " + sheet.cell(header, column);
  }
  throw UsageError(message);
}

}  // namespace fenkit
