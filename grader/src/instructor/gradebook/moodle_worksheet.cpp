// Moodle's offline grading worksheet, whose headings are in the teacher's language.
#include <fmt/format.h>

#include <numeric>

#include "instructor/gradebook/layout.hpp"
#include "instructor/policy/moment.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// In English, German, French and Spanish. In any other, the columns are found by their order.
const Strings kIdentifierHeadings = {"Identifier", "Identifiant", "Identificador", "ID"};
const Strings kGradeHeadings = {"Grade", "Bewertung", "Note", "Calificación"};
const Strings kMaximumHeadings = {"Maximum Grade", "Bestwertung", "Note maximale",
                                  "Calificación máxima"};
const Strings kGroupHeadings = {"Group", "Gruppe", "Groupe", "Grupo"};
const Strings kFeedbackHeadings = {"Feedback comments", "Feedback als Kommentar",
                                   "Feedback par commentaires", "Comentarios de retroalimentación"};
const Strings kSubmittedHeadings = {"Last modified (submission)", "Zuletzt geändert (Abgabe)",
                                    "Dernière modification (travail remis)",
                                    "Última modificación (entrega)"};
const Strings kWordsForNo = {"no", "nein", "non"};

// From "Participant 70412", or "Teilnehmer/in70412".
std::string participantId(const std::string& cell) {
  static const Pattern identifier(R"(^\D{4,}(\d+)\s*$)");
  return identifier.search(cell).value_or(Strings(2))[1];
}

// From "2 days 3 hours", in its folded form.
int64_t secondsIn(std::string duration) {
  static const Pattern part(
      R"((\d{1,4})(?:(year|jahr|an)|(day|tag|jour|dia)|(hour|stunde|heure|hora)|(min)|(se[ckg]|s))(.*))");
  constexpr int64_t kUnits[] = {365 * kSecondsPerDay, kSecondsPerDay, 3600, 60, 1};
  int64_t seconds = 0;
  while (const std::optional<Strings> parts = part.search(duration)) {
    for (size_t unit = 0; unit < std::size(kUnits); unit++) {
      seconds += (*parts)[unit + 2].empty() ? 0 : std::stoi((*parts)[1]) * kUnits[unit];
    }
    duration = parts->back();
  }
  return seconds;
}

// "Submitted for grading - 2 days 3 hours late - Graded". In another language it says nothing.
void readMoodleStatus(const std::string& status, StudentRow& student) {
  static const Pattern submitted(
      "^(submitted|zurbewertungabgegeben|remispourevaluation|enviadoparacalificar)");
  static const Pattern draft("^(draft|entwurf|brouillon|borrador)");
  static const Pattern late(R"(\d.*(late|spater|verspatet|despues|deretraso|tarde)$|^enretard)");
  student.draft = draft.foundIn(folded(status));
  if (student.draft || submitted.foundIn(folded(status))) {
    student.secondsLate = 0;
  }
  for (const std::string& part : split(status, '-')) {
    if (late.foundIn(folded(part))) {
      student.secondsLate = std::max<int64_t>(secondsIn(folded(part)), 1);
    }
  }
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
  const NamedColumn group(sheet, header, kGroupHeadings);
  const NamedColumn submitted(sheet, header, kSubmittedHeadings);
  const NamedColumn section(sheet, header, {"Section"});

  GradebookLayout layout;
  layout.lms = "Moodle";
  layout.column = column;
  layout.feedbackColumn = columnNamed(sheet, header, kFeedbackHeadings);
  layout.hasGroupColumn = static_cast<bool>(group);
  layout.capsAtMaximum = true;
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    StudentRow student;
    student.index = row;
    student.identifier = trim(sheet.cell(row, identifier));
    student.id = participantId(student.identifier);
    // With anonymous marking, the status follows the identifier.
    student.name = sheet.cell(row, name == status ? identifier : name);
    for (size_t other = name + 1; other < status; other++) {
      student.otherIds.push_back(sheet.cell(row, other));
    }
    for (size_t other = name + 1; other < column; other++) {
      student.groups.push_back(sheet.cell(row, other));
    }
    student.groups = group ? Strings{group[row]} : student.groups;
    student.section = section[row];
    readMoodleStatus(status == column ? "" : sheet.cell(row, status), student);
    if (const std::optional<Moment> time = readMoment(submitted[row])) {
      student.submitted = time->text();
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
