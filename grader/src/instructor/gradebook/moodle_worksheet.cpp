// Moodle's offline grading worksheet, whose headings are in the teacher's language.
#include <fmt/format.h>

#include <numeric>

#include "instructor/gradebook/layout.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// In English, German, French and Spanish. In any other, the columns are found by their order.
const Strings kIdentifierHeadings = {"Identifier", "Identifiant", "Identificador", "ID"};
const Strings kGradeHeadings = {"Grade", "Bewertung", "Note", "Calificación"};
const Strings kMaximumHeadings = {"Maximum Grade", "Bestwertung", "Note maximale",
                                  "Calificación máxima"};
const Strings kWordsForNo = {"no", "nein", "non"};

// From "Participant 70412", or "Teilnehmer/in70412".
std::string participantId(const std::string& cell) {
  static const Pattern identifier(R"(^\D{4,}(\d+)\s*$)");
  return identifier.search(cell).value_or(Strings(2))[1];
}

size_t moodleColumn(const Sheet& sheet, size_t header, const std::string& wanted) {
  const std::optional<size_t> usual = columnNamed(sheet, header, kGradeHeadings);
  const std::optional<size_t> chosen =
      wanted.empty() ? usual : columnNamed(sheet, header, {wanted});
  if (usual && chosen != usual) {
    askForColumn(fmt::format("A Moodle worksheet has one column for grades, not \"{}\".", wanted),
                 sheet, header, {*usual});
  }
  if (!chosen) {
    std::vector<size_t> all(sheet.columnCount(header));
    std::iota(all.begin(), all.end(), 0);
    askForColumn("Which of the worksheet's columns is the grade?", sheet, header, all);
  }
  return *chosen;
}

}  // namespace

std::optional<GradebookLayout> moodleLayout(const Sheet& sheet, size_t header,
                                            const std::string& wanted) {
  constexpr size_t kFewestColumns = 3;
  const std::optional<size_t> named = columnNamed(sheet, header, kIdentifierHeadings);
  const size_t identifier = named.value_or(0);
  const bool participantFollows =
      header + 1 < sheet.rowCount() && !participantId(sheet.cell(header + 1, identifier)).empty();
  if (sheet.columnCount(header) < kFewestColumns ||
      folded(sheet.cell(header, identifier)).empty() ||
      !(participantFollows || (named && columnNamed(sheet, header, kGradeHeadings)))) {
    return std::nullopt;
  }
  const size_t column = moodleColumn(sheet, header, wanted);
  const size_t maximum = columnNamed(sheet, header, kMaximumHeadings).value_or(column + 1);
  const size_t changeable =
      columnNamed(sheet, header, {"Grade can be changed"}).value_or(maximum + 1);
  const size_t status = columnNamed(sheet, header, {"Status", "Statut", "Estado"}).value_or(column);
  const size_t name = columnNamed(sheet, header, {"Full name"}).value_or(identifier + 1);

  GradebookLayout layout{"Moodle", column, sheet.cell(header, column), true, {}};
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    StudentRow student;
    student.index = row;
    student.id = participantId(sheet.cell(row, identifier));
    // With anonymous marking, the status follows the identifier.
    student.name = sheet.cell(row, name == status ? identifier : name);
    for (size_t other = name + 1; other < status; other++) {
      student.otherIds.push_back(sheet.cell(row, other));
    }
    for (size_t other = name + 1; other < column; other++) {
      student.groups.push_back(sheet.cell(row, other));
    }
    student.maximum = sheet.cell(row, maximum);
    student.locked = hasItem(kWordsForNo, folded(sheet.cell(row, changeable)));
    if (!student.id.empty()) {
      layout.students.push_back(std::move(student));
    }
  }
  return layout;
}

}  // namespace fenkit
