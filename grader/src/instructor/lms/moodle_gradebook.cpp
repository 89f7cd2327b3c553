// Moodle's offline grading worksheet, whose headings are in the teacher's language.
#include <fmt/format.h>

#include "instructor/lms/gradebook.hpp"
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

// From "2 days 3 hours", in its folded form. Moodle gives only the two largest units.
Timing::Delay delayIn(std::string text) {
  static const Pattern part(
      R"((\d{1,4})(?:(year|jahr|an)|(day|tag|jour|dia)|(hour|stunde|heure|hora)|(min)|(se[ckg]|s))(.*))");
  const absl::Duration units[] = {absl::Hours(365 * 24), absl::Hours(24),  absl::Hours(1),
                                  absl::Minutes(1),      absl::Seconds(1), absl::Seconds(1)};
  absl::Duration delay;
  absl::Duration precision = absl::Seconds(1);
  while (const std::optional<Strings> parts = part.search(text)) {
    for (size_t unit = 0; unit + 1 < std::size(units); unit++) {
      if (!(*parts)[unit + 2].empty()) {
        delay += std::stoi((*parts)[1]) * units[unit];
        precision = std::max(precision, units[unit + 1]);
      }
    }
    text = parts->back();
  }
  return {delay, delay + precision - absl::Seconds(1)};
}

bool isMoodleDraft(const std::string& status) {
  static const Pattern draft("^(draft|entwurf|brouillon|borrador)");
  return draft.foundIn(folded(status));
}

// From "Submitted for grading - 2 days 3 hours late - Graded". Nothing unless all that it says of
// time is understood.
std::optional<Timing::Delay> delayByStatus(const std::string& status) {
  static const Pattern submitted(
      "^(submitted|zurbewertungabgegeben|remispourevaluation|enviadoparacalificar)");
  static const Pattern late(
      R"(^\d.*(late|zuspat|spater|verspatet|despues|deretraso|tarde|enretard)$|^enretardde\d)");
  static const Pattern inTime(
      "^(extension|verlanger|prolongation|prorroga)|(early|zufruh|fruher|enavance|antes)$");
  static const Pattern speaksOfTime(R"(\d|late$|spat|retard|retras)");
  std::optional<Timing::Delay> delay;
  if (submitted.foundIn(folded(status)) || isMoodleDraft(status)) {
    delay.emplace();
  }
  for (const std::string& part : split(replaceAll(status, " - ", "\n"), '\n')) {
    const std::string words = folded(part);
    if (late.foundIn(words) && delayIn(words).least > absl::ZeroDuration()) {
      return delayIn(words);
    }
    if (speaksOfTime.foundIn(words) && !inTime.foundIn(words)) {
      delay.reset();
    }
  }
  return delay;
}

size_t moodleColumn(const Headings& headings, const std::string& wanted) {
  const std::optional<size_t> usual = headings.find(kGradeHeadings);
  const std::optional<size_t> chosen = wanted.empty() ? usual : headings.find({wanted});
  if (usual && chosen != usual) {
    askForColumn(fmt::format("A Moodle worksheet has one column for grades, not \"{}\".", wanted),
                 {headings.all()[*usual]});
  }
  if (!chosen) {
    askForColumn("Which of the worksheet's columns is the grade?", headings.all());
  }
  return *chosen;
}

}  // namespace

std::optional<Gradebook> readMoodleGradebook(const Headings& headings, const std::string& wanted) {
  const Sheet& sheet = headings.sheet;
  const size_t header = headings.row;
  constexpr size_t kFewestColumns = 3;
  const std::optional<size_t> named = headings.find(kIdentifierHeadings);
  const size_t identifier = named.value_or(0);
  const bool participantFollows =
      header + 1 < sheet.rowCount() && !participantId(sheet.cell(header + 1, identifier)).empty();
  if (sheet.columnCount(header) < kFewestColumns ||
      folded(sheet.cell(header, identifier)).empty() ||
      !(participantFollows || (named && headings.find(kGradeHeadings)))) {
    return std::nullopt;
  }
  const size_t column = moodleColumn(headings, wanted);
  const size_t maximum = headings.find(kMaximumHeadings).value_or(column + 1);
  const size_t changeable = headings.find({"Grade can be changed"}).value_or(maximum + 1);
  const size_t status = headings.find({"Status", "Statut", "Estado"}).value_or(column);
  const size_t name = headings.find({"Full name"}).value_or(identifier + 1);
  const std::optional<size_t> group = headings.find(kGroupHeadings);
  const std::optional<size_t> submitted = headings.find(kSubmittedHeadings);
  const std::optional<size_t> section = headings.find({"Section"});

  Gradebook book;
  book.column = column;
  book.feedbackColumn = headings.find(kFeedbackHeadings);
  book.hasGroupColumn = group.has_value();
  for (size_t each = 0; each < sheet.columnCount(header); each++) {
    book.importColumns.insert(each);  // A worksheet is for one assignment.
  }
  // Without a due date of its own, Moodle calls no one late, early or overdue.
  bool showsDeadline = false;
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    showsDeadline |= sheet.cell(row, status).find_first_of("123456789") != std::string::npos;
  }
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    GradebookRow student;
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
    student.groups = group ? Strings{headings.cell(row, group)} : student.groups;
    student.section = headings.cell(row, section);
    const std::string said = status == column ? "" : trim(sheet.cell(row, status));
    student.isDraft = isMoodleDraft(said);
    student.timing = {.submitted = readMoment(headings.cell(row, submitted)),
                      .delay = delayByStatus(said),
                      .mayLackDeadline = !showsDeadline};
    if (!student.timing->delay) {
      student.timing->whatIsMissing =
          fmt::format("Moodle's Status, \"{}\", is not understood.", said);
    }
    student.maximumText = sheet.cell(row, maximum);
    student.isLocked = hasItem(kWordsForNo, folded(sheet.cell(row, changeable)));
    if (!student.id.empty()) {
      book.rows.push_back(std::move(student));
    }
  }
  return book;
}

}  // namespace fenkit
