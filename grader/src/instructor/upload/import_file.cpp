#include "instructor/upload/import_file.hpp"

#include <fmt/format.h>

#include "instructor/lms/lms.hpp"

namespace fenkit {
namespace {

// New texts, by column.
using RowChanges = std::map<size_t, std::string>;

// The maximum's, or failing that any other number's.
char decimalMarkIn(const Gradebook& book) {
  static const Pattern decimal(R"(^\s*[\d,. ]*\d([.,])(\d\d?|\d{4,})\s*$)");
  Strings texts = {book.rows[0].maximumText};
  for (const GradebookRow& row : book.rows) {
    std::ranges::copy_if(
        book.sheet.cells(row.index), std::back_inserter(texts), [&](const std::string& cell) {
          return cell != row.section && cell != row.id && !hasItem(row.otherIds, cell);
        });
  }
  for (const std::string& text : texts) {
    const std::optional<Strings> parts = decimal.search(text);
    if (parts && std::ranges::count(text, (*parts)[1][0]) == 1) {
      return (*parts)[1][0];
    }
  }
  return book.sheet.separator() == ';' ? ',' : '.';
}

// Blackboard has words for work that waits for a grade.
bool holdsGrade(const std::string& cell) {
  static const Pattern waiting("^$|^(needs(grading|marking)|inprogress)");
  return !waiting.foundIn(folded(cell));
}

bool keepsTabs(const Gradebook& book) {
  return book.lms->quotesEveryCell && book.sheet.separator() == '\t';
}

std::string importBytes(const Gradebook& book, const std::map<size_t, RowChanges>& rows) {
  const char separator =
      keepsTabs(book) || book.sheet.separator() == ';' ? book.sheet.separator() : ',';
  std::string text = keepsTabs(book) || book.sheet.hasByteOrderMark() ? "\uFEFF" : "";
  for (const auto& [row, changes] : rows) {
    Strings cells;
    for (const size_t column : book.importColumns) {
      const std::string& cell =
          changes.contains(column) ? changes.at(column) : book.sheet.cell(row, column);
      cells.push_back(book.lms->quotesEveryCell ? quotedCell(cell) : csvCell(cell, separator));
    }
    text += join(cells, {&separator, 1}) + (book.lms->quotesEveryCell ? "\r\n" : "\n");
  }
  return keepsTabs(book) ? convertEncoding(text, "UTF-8", "UTF-16LE").value() : text;
}

class CellFiller {
 public:
  CellFiller(const Gradebook& book, Replace replace, History& history)
      : book_(book), replace_(replace), history_(history), decimalMark_(decimalMarkIn(book)) {}

  // Nothing if the row is to be left out.
  std::optional<RowChanges> fill(Student& student) {
    const GradebookRow& row = *student.row;
    const std::string old = book_.gradeIn(row);
    const bool isOurs = noteWhatIsThere(student, old);
    const std::optional<Hundredths> points =
        student.grade.final
            ? std::optional(
                  pointsInCell(*student.grade.final, student.author().record.maxScore, row, book_))
            : std::nullopt;
    const bool differs = holdsGrade(old) && (!points || readPoints(old) != points);
    const bool isExcused = hasItem({"ex", "excused", "exempt", "na"}, folded(old));
    const bool isKept = holdsGrade(old) && (replace_ == Replace::None ||
                                            (replace_ == Replace::Ours && differs && !isOurs));
    const bool isLeft = !points || isExcused || row.isLocked || isKept;
    History::Cell& written = history_.cellOf(row, book_);
    if (written.empty() || written.back() != (isLeft ? std::nullopt : points)) {
      written.push_back(isLeft ? std::nullopt : points);
    }
    if (isLeft && differs && (points || !isOurs)) {
      student.enteredGrade = readPoints(old) ? old + " of " + pointsText(row.maximum) : old;
    } else if (points && (!isLeft || holdsGrade(old))) {
      const bool isCapped =
          *points == row.maximum && student.grade.final > student.grade.sum[0].outOf;
      student.grade.sum.push_back(
          {SumLine::Kind::Gradebook,
           isCapped ? "In the gradebook, which takes no more" : "In the gradebook", std::nullopt,
           *points, row.maximum});
    }

    if (!points) {
      remark(student, whyNoGrade(student));
    } else if (isExcused || row.isLocked) {
      remark(student,
             "left as it was, since " + (isExcused ? "it says " + old : "the grade is locked"));
    } else if (isKept && differs) {
      remark(student,
             fmt::format("kept {}, where this run gives {}{}", old, cellText(*points),
                         replace_ == Replace::Ours
                             ? ". fenkit did not write it, so only --replace-grades replaces it"
                             : ""));
    } else if (!isKept) {
      remarkOnFilling(student, *points, differs ? old : "");
    }
    if (isLeft) {
      return std::nullopt;
    }
    RowChanges changes = feedbackCells(student, book_);
    changes[book_.column] = cellText(*points);
    return changes;
  }

  void remark(const Student& student, const std::string& text) {
    if (!text.empty()) {
      remarks.push_back(fmt::format(
          "{}: {}.",
          student.row != nullptr ? labelOf(student.row->name, student.row->id) : student.label(),
          text));
    }
  }

  Strings remarks;

 private:
  std::string cellText(Hundredths points) const {
    return fmt::format("{}{}{:02}", points / 100, decimalMark_, points % 100);
  }

  // Is it a grade of ours? Then those before it are gone from the LMS, and are ours no longer.
  bool noteWhatIsThere(const Student& student, const std::string& old) {
    History::Cell& written = history_.cellOf(*student.row, book_);
    const auto found = std::find(written.begin(), written.end(), readPoints(old));
    if (!readPoints(old) || found == written.end()) {
      return false;
    }
    if (found != written.begin() && found + 1 == written.end()) {
      // The changed grade has been imported, and so the feedback that went with it.
      history_.students[(student.group != nullptr ? *student.group : student).fileName]
          .feedbackIsPending = false;
    }
    written.erase(written.begin(), found);
    return true;
  }

  static std::string whyNoGrade(const Student& student) {
    return !student.grade.waitsFor.empty() ? ""  // Those have a list of their own.
           : student.author().isInDownload ? std::string("left as it was, since the status is ") +
                                                 nameOf(student.author().record.status)
                                           : student.mismatch;
  }

  void remarkOnFilling(const Student& student, Hundredths points, const std::string& replaced) {
    const std::string text = cellText(points);
    if (student.isMatchedByName && book_.lms->exportHasDownloadIds) {
      remark(student,
             "matched by name alone to " + labelOf(student.handin.student, student.handin.id));
    }
    if (!replaced.empty()) {
      remark(student, fmt::format("{} replaces {}", text, replaced));
    }
    const bool isAboveFullMarks = student.grade.final > student.grade.sum[0].outOf;
    if (isAboveFullMarks && book_.lms->capsAtMaximum) {
      remark(student, fmt::format("capped at {}, since {} takes no more", text, book_.lms->name));
    } else if (isAboveFullMarks && book_.lms->settingAboveMaximum != nullptr) {
      remark(student, fmt::format("{} is above the maximum, so the item needs \"{}\"", text,
                                  book_.lms->settingAboveMaximum));
    }
  }

  const Gradebook& book_;
  Replace replace_;
  History& history_;
  char decimalMark_;
};

}  // namespace

std::string importFileName(const Gradebook& book) {
  return keepsTabs(book) ? "gradebook.xls" : "gradebook.csv";
}

Hundredths pointsInCell(Hundredths grade, int maxScore, const GradebookRow& row,
                        const Gradebook& book) {
  const Hundredths scaled = shareOf(row.maximum, grade, Hundredths{100} * std::max(maxScore, 1));
  return book.lms->capsAtMaximum ? std::min(scaled, row.maximum) : scaled;
}

ImportFile makeImportFile(const Gradebook& book, Replace replace, std::vector<Student>& students,
                          History& history) {
  CellFiller filler(book, replace, history);
  std::set<const Student*> placed;  // The instructor has said whose their work is.
  for (const Student& student : students) {
    placed.insert(student.row != nullptr && student.group == nullptr ? student.partner : nullptr);
  }
  std::map<size_t, RowChanges> rows;
  for (Student& student : students) {
    if (student.row == nullptr) {
      filler.remark(student, placed.contains(&student) ? "" : student.mismatch);
    } else if (std::optional<RowChanges> changes = filler.fill(student)) {
      rows[student.row->index] = std::move(*changes);
    }
  }
  const std::string summary =
      fmt::format("{} gradebook: filled in {} of {} in the column \"{}\".", book.lms->name,
                  rows.size(), countOf(book.rows.size(), "student"), book.columnName());
  for (const size_t row : book.headerRows) {
    rows[row] = {};
  }
  return {importBytes(book, rows), summary, filler.remarks};
}

}  // namespace fenkit
