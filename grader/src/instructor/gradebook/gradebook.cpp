#include "instructor/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include "instructor/gradebook/feedback_cell.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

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

// Blackboard has words for work that waits for a grade.
bool holdsGrade(const std::string& cell) {
  static const Pattern waiting("^$|^(needs(grading|marking)|inprogress)");
  return !waiting.foundIn(folded(cell));
}

// Why the cell must stay as it is, or nothing.
std::string reasonToLeave(const StudentRow& row, const std::string& cell, const Mark& mark) {
  if (!mark.grade.final) {
    return std::string("the status is ") + nameOf(mark.status);
  }
  if (hasItem({"ex", "excused", "exempt", "na"}, folded(cell))) {
    return "it says " + cell;
  }
  return row.locked ? "the grade is locked" : "";
}

}  // namespace

// What becomes of one student's cell.
struct Gradebook::Entry {
  std::optional<std::string> text;  // Nothing to leave it.
  std::optional<SumLine> sumLine;
  Strings remarks;
};

Gradebook::Gradebook(std::string_view bytes, const std::string& fileName, GradebookOptions options)
    : options_(std::move(options)) {
  findLayout(bytes, fileName);
  if (layout_.students.empty()) {
    throw UsageError(fileName + " lists no students.");
  }
  for (const StudentRow& row : layout_.students) {
    maximumFor(row);
  }
  decimalMark_ = decimalMarkIn(*sheet_, layout_);
}

void Gradebook::findLayout(std::string_view bytes, const std::string& fileName) {
  const SheetFile file(bytes, fileName);
  extension_ = file.isWorkbook() ? ".csv" : fs::path(fileName).extension().string();
  // Moodle comes last, since its worksheet is also known by its shape alone.
  for (LayoutFinder* layoutOf : {canvasLayout, blackboardLayout, brightspaceLayout, moodleLayout}) {
    const Sheet* found = file.find([&](const Sheet& sheet, size_t row) {
      std::optional<GradebookLayout> layout = layoutOf(sheet, row, options_.column);
      if (layout) {
        layout_ = std::move(*layout);
        layout_.columnName = sheet.cell(row, layout_.column);
      }
      return layout.has_value();
    });
    if (found != nullptr) {
      sheet_ = *found;
      return;
    }
  }
  throw UsageError(
      !file.malformed().empty()
          ? file.malformed()
          : fileName +
                " is not a gradebook that fenkit knows. It looks for these columns:\n"
                "  Canvas: Student and ID\n"
                "  Moodle: Identifier and Grade\n"
                "  Blackboard: Username, and one that ends in its number, such as |771204\n"
                "  Brightspace: Username or OrgDefinedId, and one with \"Points Grade\"");
}

Hundredths Gradebook::maximumFor(const StudentRow& row) const {
  const Hundredths written = readPoints(row.maximum).value_or(0);
  if (written > 0 && options_.maximum.value_or(written) != written) {
    throw UsageError(fmt::format("--max-points is {}, but the gradebook's own maximum is {}.",
                                 pointsText(*options_.maximum), trim(row.maximum)));
  }
  if (written <= 0 && !options_.maximum) {
    const std::string why =
        !layout_.whyNoMaximum.empty() ? layout_.whyNoMaximum
        : trim(row.maximum).empty()
            ? fmt::format("The column \"{}\" has no maximum", layout_.columnName)
            : fmt::format(
                  "The maximum of the column \"{}\" is \"{}\" for {}, not a plain number above 0",
                  layout_.columnName, row.maximum, labelOf(row.name, row.id));
    throw UsageError(
        why + ", so scores cannot be scaled. Say what full marks are, as in --max-points 20.");
  }
  return options_.maximum.value_or(written);
}

Gradebook::Entry Gradebook::entryFor(const StudentRow& row, const Mark& mark) const {
  const std::string old = trim(sheet_->cell(row.index, layout_.column));
  if (const std::string reason = reasonToLeave(row, old, mark); !reason.empty()) {
    return {std::nullopt, std::nullopt, {"left as it was, since " + reason}};
  }
  const Hundredths maximum = maximumFor(row);
  const Hundredths scaled =
      shareOf(maximum, *mark.grade.final, std::max<Hundredths>(mark.grade.sum.back().outOf, 1));
  const Hundredths points = layout_.capsAtMaximum ? std::min(scaled, maximum) : scaled;
  const std::string text = fmt::format("{}{}{:02}", points / 100, decimalMark_, points % 100);
  const std::optional<Hundredths> oldPoints = readPoints(old);
  const auto lineOf = [&](const char* label, Hundredths total) {
    return SumLine{SumLine::Kind::Gradebook, label, std::nullopt, total, maximum};
  };

  Entry entry{text,
              lineOf(points < scaled ? "In the gradebook, which takes no more" : "In the gradebook",
                     points),
              {}};
  const bool differs = holdsGrade(old) && oldPoints != points;
  if (options_.keepGrades && holdsGrade(old)) {
    entry.text.reset();
    if (differs) {
      entry.sumLine =
          oldPoints
              ? std::optional(lineOf("In the gradebook, as the instructor entered it", *oldPoints))
              : std::nullopt;
      entry.remarks = {fmt::format("kept {}, where this run gives {}", old, text)};
    }
    return entry;
  }
  if (differs) {
    entry.remarks.push_back(fmt::format("{} replaces {}", text, old));
  }
  if (points < scaled) {
    entry.remarks.push_back(fmt::format("capped at {}, since {} takes no more", text, layout_.lms));
  } else if (points > maximum && layout_.lms == "Brightspace") {
    entry.remarks.push_back(text + " is above the maximum, so the item needs \"Can Exceed\"");
  }
  return entry;
}

FilledGradebook Gradebook::filledWith(const Roster& roster, const std::vector<Mark>& marks) const {
  const RowOwners owners = matchStudents(roster, layout_);
  FilledGradebook result{"", "", owners.remarks, std::vector<std::optional<SumLine>>(marks.size())};
  // Brightspace offers nothing but names, and they are from one source.
  const bool namesAreUsual = roster.layout == "Brightspace" && layout_.lms == roster.layout;
  Sheet sheet = *sheet_;
  size_t filled = 0;
  for (size_t i = 0; i < layout_.students.size(); i++) {
    const StudentRow& row = layout_.students[i];
    const RowOwner& owner = owners.rows[i];
    const auto remark = [&](const std::string& text) {
      result.remarks.push_back(labelOf(row.name, row.id) + ": " + text + ".");
    };
    if (!owner.handin) {
      if (!owner.whyNone.empty()) {
        remark("left as it was, since " + owner.whyNone);
      }
      continue;
    }
    const Handin& handin = roster.handins[*owner.handin];
    const Mark& mark = marks[*owner.handin];
    const Entry entry = entryFor(row, mark);
    std::vector<SumLine> sum;
    if (entry.text) {
      sheet.set(row.index, layout_.column, *entry.text);
      filled++;
      sum = mark.grade.sum;
      sum.push_back(*entry.sumLine);
      if (owner.by == RowOwner::By::Name && !namesAreUsual) {
        remark("matched by name alone to " + labelOf(handin.student, handin.id));
      }
    }
    addFeedback(sheet, layout_, row.index, sum, mark);
    std::for_each(entry.remarks.begin(), entry.remarks.end(), remark);
    // A group has one feedback, so it gets a number only from a cell that this run fills.
    if (entry.text || owner.by != RowOwner::By::Group) {
      result.sumLines[*owner.handin] = entry.sumLine;
    }
  }
  result.bytes = sheet.bytes();
  result.summary =
      fmt::format("{} gradebook: filled in {} of {} in the column \"{}\".", layout_.lms, filled,
                  countOf(layout_.students.size(), "student"), layout_.columnName);
  result.advice = layout_.advice;
  if (namesAreUsual) {
    result.advice.emplace_back(
        "Students were matched by name, since Brightspace's download has no usernames.");
  }
  return result;
}

}  // namespace fenkit
