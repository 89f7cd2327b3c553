#include "instructor/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include "instructor/gradebook/matching.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// A spreadsheet may have put a title or a line "sep=;" above the header.
constexpr size_t kMostRowsAboveHeader = 5;

// The last mark is the decimal one, as Canvas reads it.
int64_t maximumInHundredths(const StudentRow& row, const std::string& column) {
  const std::string& maximum = row.maximum;
  static const Pattern number(R"(^(\d{1,6}?|\d{1,3}[,. ]\d{3}(?=[.,]))(?:[.,](\d*))?$)");
  static const Pattern thousandsOrDecimals(R"(^[1-9][.,]\d{3}$)");
  const std::optional<Strings> parts = number.search(trim(maximum));
  const int64_t hundredths =
      parts ? std::stoll(folded((*parts)[1]) + ((*parts)[2] + "00").substr(0, 2)) : 0;
  if (hundredths == 0 || thousandsOrDecimals.foundIn(trim(maximum))) {
    throw UsageError(
        fmt::format("The maximum of the column \"{}\" is \"{}\" for {}. To scale scores, it must "
                    "be a plain number "
                    "above 0, such as 20 or 20.00.",
                    column, maximum, row.name));
  }
  return hundredths;
}

// The maximum's, or failing that any other number's.
char decimalMarkIn(const Sheet& sheet, const GradebookLayout& layout) {
  static const Pattern decimal(R"(^\s*[\d,. ]*\d([.,])(\d\d?|\d{4,})\s*$)");
  for (const bool maximums : {true, false}) {
    for (const StudentRow& row : layout.students) {
      for (size_t column = 0; column < (maximums ? 1 : sheet.columnCount(row.index)); column++) {
        const std::string& text = maximums ? row.maximum : sheet.cell(row.index, column);
        const std::optional<Strings> parts = decimal.search(text);
        if (parts && std::count(text.begin(), text.end(), (*parts)[1][0]) == 1) {
          return (*parts)[1][0];
        }
      }
    }
  }
  return sheet.separator() == ';' ? ',' : '.';
}

// Why the cell must stay as it is, or nothing.
std::string reasonToLeave(const StudentRow& row, const std::string& cell, const Mark& mark) {
  if (!hasBeenGraded(mark.status)) {
    return std::string("the status is ") + nameOf(mark.status);
  }
  if (hasItem({"ex", "excused", "na"}, folded(cell))) {
    return "it says " + trim(cell);
  }
  return row.locked ? "the grade is locked" : "";
}

}  // namespace

Gradebook::Gradebook(std::string_view bytes, const std::string& fileName,
                     const std::string& column) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw UsageError(fileName + " is a workbook. Save it as CSV, or use the LMS's own export.");
  }
  findLayout(bytes, fileName, column);
  if (layout_.students.empty()) {
    throw UsageError(fileName + " lists no students.");
  }
  for (const StudentRow& row : layout_.students) {
    maximumInHundredths(row, layout_.columnName);
  }
  decimalMark_ = decimalMarkIn(*sheet_, layout_);
}

void Gradebook::findLayout(std::string_view bytes, const std::string& fileName,
                           const std::string& column) {
  const DecodedText file = decodeText(bytes);
  std::string malformed;
  for (const auto layoutOf : {canvasLayout, moodleLayout}) {
    for (const char separator : {',', ';', '\t', '|'}) {
      try {
        sheet_.emplace(file, separator, fileName);
      } catch (const UsageError& error) {
        const bool isItsSeparator = file.text.find_first_of(",;\t|") == file.text.find(separator);
        malformed = isItsSeparator ? error.what() : malformed;
        continue;
      }
      for (size_t row = 0; row < std::min(sheet_->rowCount(), kMostRowsAboveHeader + 1); row++) {
        if (std::optional<GradebookLayout> layout = layoutOf(*sheet_, row, column)) {
          layout_ = std::move(*layout);
          return;
        }
      }
    }
  }
  throw UsageError(fmt::format(
      "{} is neither a Canvas gradebook (with the columns Student and ID) nor a Moodle grading "
      "worksheet (with Identifier and Grade). {}",
      fileName, malformed));
}

std::string Gradebook::scaled(const Mark& mark, const StudentRow& row) const {
  const int64_t maximum = maximumInHundredths(row, layout_.columnName);
  const int64_t outOf = std::max(mark.outOf, 1);
  int64_t hundredths = (2 * maximum * mark.points + outOf) / (2 * outOf);
  hundredths = layout_.capsAtMaximum ? std::min(hundredths, maximum) : hundredths;
  return fmt::format("{}{}{:02}", hundredths / 100, decimalMark_, hundredths % 100);
}

FilledGradebook Gradebook::filledWith(const Roster& roster, const std::vector<Mark>& marks) const {
  const std::vector<Match> matches = matchStudents(roster, layout_);
  std::map<const StudentRow*, std::vector<size_t>> claimants;
  FilledGradebook result;
  for (size_t i = 0; i < matches.size(); i++) {
    Strings candidates;
    for (const StudentRow* row : matches[i].rows) {
      claimants[row].push_back(i);
      candidates.push_back(
          fmt::format("{} in row {}", labelOf(row->name, row->id), row->index + 1));
    }
    const std::string who = labelOf(roster.handins[i].student, roster.handins[i].id);
    if (candidates.empty()) {
      result.remarks.push_back(who + ": handed in work, but has no row.");
    } else if (candidates.size() > 1 && matches[i].by != Match::By::Group) {
      result.remarks.push_back(
          fmt::format("{}: not entered, since it could be {}.", who, join(candidates, " or ")));
    }
  }

  Sheet sheet = *sheet_;
  size_t filled = 0;
  for (const StudentRow& row : layout_.students) {
    const auto remark = [&](const std::string& text) {
      result.remarks.push_back(labelOf(row.name, row.id) + ": " + text + ".");
    };
    Strings submitters;
    for (const size_t i : claimants[&row]) {
      submitters.push_back(labelOf(roster.handins[i].student, roster.handins[i].id));
    }
    if (submitters.size() != 1) {
      remark(submitters.empty() ? "left as it was, since there is no submission"
                                : "left as it was, since it could be " + join(submitters, " or "));
      continue;
    }
    const Match& match = matches[claimants[&row][0]];
    const Mark& mark = marks[claimants[&row][0]];
    const std::string old = trim(sheet.cell(row.index, layout_.column));
    if (match.rows.size() > 1 && match.by != Match::By::Group) {
      continue;
    }
    if (const std::string reason = reasonToLeave(row, old, mark); !reason.empty()) {
      remark("left as it was, since " + reason);
      continue;
    }
    const std::string grade = scaled(mark, row);
    sheet.set(row.index, layout_.column, grade);
    filled++;
    if (match.by == Match::By::Name) {
      remark("matched by name alone to " + submitters[0]);
    }
    if (!old.empty() && old != "-" && old != grade) {
      remark(fmt::format("{} replaces {}", grade, old));
    }
    if (layout_.capsAtMaximum && mark.points > mark.outOf) {
      remark(fmt::format("capped at {}, since {} takes no more", grade, layout_.lms));
    }
  }
  result.bytes = sheet.bytes();
  result.summary =
      fmt::format("{} gradebook: filled in {} of {} in the column \"{}\".", layout_.lms, filled,
                  countOf(layout_.students.size(), "student"), layout_.columnName);
  return result;
}

}  // namespace fenkit
