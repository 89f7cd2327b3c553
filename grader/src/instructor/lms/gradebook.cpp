#include "instructor/lms/gradebook.hpp"

#include <fmt/format.h>

#include "instructor/lms/lms.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

Gradebook findGradebook(const SheetFile& file, const std::string& fileName,
                        const std::string& wanted) {
  std::string known =
      fileName + " is not a gradebook that fenkit knows. It looks for these columns:";
  // Moodle comes last, since its worksheet is also known by its shape alone.
  for (const Lms* lms : {&kCanvas, &kBlackboard, &kBrightspace, &kMoodle}) {
    std::optional<Gradebook> book;
    size_t header = 0;
    const Sheet* found = file.find([&](const Sheet& sheet, size_t row) {
      header = row;
      book = lms->readGradebook(sheet, row, wanted);
      return book.has_value();
    });
    if (found != nullptr) {
      book->lms = lms;
      book->sheet = *found;
      book->headerRows.insert(book->headerRows.begin(), header);
      return std::move(*book);
    }
    known += fmt::format("\n  {}: {}", lms->name, lms->gradebookColumns);
  }
  throw UsageError(file.malformed().empty() ? known : file.malformed());
}

Hundredths maximumFor(const GradebookRow& row, const Gradebook& book,
                      std::optional<Hundredths> given) {
  const Hundredths written = readPoints(row.maximumText).value_or(0);
  if (written > 0 && given.value_or(written) != written) {
    throw UsageError(fmt::format("--max-points is {}, but the gradebook's own maximum is {}.",
                                 pointsText(*given), trim(row.maximumText)));
  }
  if (written <= 0 && !given) {
    const std::string why =
        !book.whyNoMaximum.empty() ? book.whyNoMaximum
        : trim(row.maximumText).empty()
            ? fmt::format("The column \"{}\" has no maximum", book.columnName())
            : fmt::format(
                  "The maximum of the column \"{}\" is \"{}\" for {}, not a plain number above 0",
                  book.columnName(), row.maximumText, labelOf(row.name, row.id));
    throw UsageError(
        why + ", so scores cannot be scaled. Say what full marks are, as in --max-points 20.");
  }
  return given.value_or(written);
}

}  // namespace

Gradebook readGradebook(std::string_view bytes, const std::string& fileName,
                        const std::string& wanted, std::optional<Hundredths> maximum) {
  Gradebook book = findGradebook(SheetFile(bytes, fileName), fileName, wanted);
  std::erase_if(book.rows, [](const GradebookRow& row) {
    return isTotalsLabel(row.name.empty() ? row.id : row.name);
  });
  if (book.rows.empty()) {
    throw UsageError(fileName + " lists no students.");
  }
  for (GradebookRow& row : book.rows) {
    row.maximum = maximumFor(row, book, maximum);
  }
  return book;
}

Gradebook gradebookFor(const GradeColumn& column, std::initializer_list<NamedColumn> others) {
  Gradebook book;
  book.column = column.index;
  book.columnId = column.id.empty() ? column.title : column.id;
  book.importColumns = {column.index};
  for (const NamedColumn& other : others) {
    addOnce(book.importColumns, other.index().value_or(column.index));
  }
  std::sort(book.importColumns.begin(), book.importColumns.end());
  return book;
}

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
