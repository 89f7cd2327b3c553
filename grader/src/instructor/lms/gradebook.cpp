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
      book = lms->readGradebook({sheet, row}, wanted);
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

Gradebook gradebookFor(const Headings& headings, const GradeColumn& column,
                       const StudentColumns& students) {
  Gradebook book;
  book.column = column.index;
  book.columnId = column.id.empty() ? column.title : column.id;
  book.importColumns = {column.index};
  for (const std::optional<size_t>& other : students.forImport) {
    book.importColumns.insert(other.value_or(column.index));
  }
  for (size_t row = headings.row + 1; row < headings.sheet.rowCount(); row++) {
    const auto texts = [&](const std::vector<StudentColumns::Column>& columns) {
      Strings found;
      for (const StudentColumns::Column& each : columns) {
        const std::string text = headings.cell(row, each);
        found.push_back(text.substr(text.starts_with('#') ? 1 : 0));  // Brightspace marks ids so.
      }
      std::erase(found, "");
      return found;
    };
    const Strings ids = texts(students.ids);
    if (!ids.empty() && ids[0] != headings.cell(headings.row, students.ids[0])) {
      GradebookRow& student = book.rows.emplace_back();
      student.index = row;
      student.id = ids[0];
      student.otherIds = texts(students.otherIds);
      student.name = join(texts({students.lastName, students.firstName}), ", ");
      student.section = headings.cell(row, students.section);
      student.maximumText = column.maximum;
    }
  }
  return book;
}

GradeColumn chooseColumn(const Headings& headings, const std::vector<GradeColumn>& columns,
                         const std::string& wanted) {
  if (columns.empty()) {
    throw UsageError("The gradebook has no assignment among its columns. Export it with one.");
  }
  const std::string asked = composed(trim(wanted));
  std::vector<GradeColumn> usual;
  std::vector<GradeColumn> exact;
  std::vector<GradeColumn> titled;
  for (const GradeColumn& column : columns) {
    const std::string heading = composed(trim(headings.all()[column.index]));
    if (!column.onlyIfNamed) {
      usual.push_back(column);
    }
    if (hasItem({lowerCase(composed(column.title)), column.id, lowerCase(heading)},
                lowerCase(asked))) {
      (heading == asked ? exact : titled).push_back(column);
    }
  }
  const std::vector<GradeColumn>& fitting = asked.empty() ? usual : exact.empty() ? titled : exact;
  if (fitting.size() == 1) {
    return fitting[0];
  }
  Strings choices;
  for (const GradeColumn& column : fitting.empty() ? usual : fitting) {
    choices.push_back(headings.all()[column.index]);
  }
  askForColumn(fitting.empty() ? fmt::format("The gradebook has no assignment \"{}\".", wanted)
                               : "More than one of the gradebook's columns could be meant.",
               choices);
}

void askForColumn(const std::string& problem, const Strings& choices) {
  throw UsageError(problem + " Name one of these with --column:\n  " + join(choices, "\n  "));
}

}  // namespace fenkit
