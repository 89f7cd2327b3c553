#include "instructor/students/adjustments.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"
#include "instructor/students/student_index.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

// The report adds this column to the files that it saves.
const std::string kMarkedFilesColumn = "marked_files";

Strings adjustmentColumnsFor(const Policy& policy) {
  Strings columns = kAdjustmentColumns;
  for (const auto& [criterion, points] : policy.byHand) {
    columns.push_back(criterion);
  }
  return columns;
}

Hundredths numberIn(const std::string& text, const std::string& column, const std::string& wanted,
                    const std::function<bool(Hundredths)>& fits) {
  const std::optional<Hundredths> points = readPoints(text);
  if (!points || !fits(*points)) {
    throw WrongRow(fmt::format("{} is \"{}\", but must be {}", column, text, wanted));
  }
  return *points;
}

// A member's own row changes only what it names of the group's.
void inheritFromGroup(Adjustment& own, const Adjustment& group) {
  own.addsToSet = !own.set && group.set && own.add;
  own.set = own.set ? own.set : group.set;
  own.add = own.add ? own.add : group.add;
  own.comment = own.comment.empty() ? group.comment : own.comment;
}

// Work comes with its extension, its marks and the comments on its lines.
void inheritWithWork(Adjustment& own, const Adjustment& author) {
  own.daysLate = own.daysLate ? own.daysLate : author.daysLate;
  own.marks.insert(author.marks.begin(), author.marks.end());
  for (const std::string& line : author.comment) {
    if (lineCommentIn(line)) {
      addOnce(own.comment, line);
    }
  }
}

class AdjustmentsReader {
 public:
  AdjustmentsReader(const Policy& policy, const Assignment& assignment,
                    std::vector<Student>& students)
      : policy_(policy), assignment_(assignment), students_(students), index_(students) {}

  void read(const AdjustmentsFile& file) {
    const SheetFile sheets(file.bytes, file.name);
    size_t header = 0;
    const Sheet* sheet = sheets.find([&](const Sheet& each, size_t row) {
      header = row;
      return columnNamed(each, row, {"id"}) && each.columnCount(row) > 1;
    });
    if (sheet == nullptr) {
      throw UsageError(!sheets.malformed().empty()
                           ? sheets.malformed()
                           : fmt::format("{} must start with the headings {}.", file.name,
                                         join(kAdjustmentColumns, ",")));
    }
    const auto placeOf = [&](size_t row) {
      return fmt::format("{}, row {}", file.name, sheet->rowNumber(row));
    };
    Strings columns;
    attempt(placeOf(header), [&] { columns = readHeadings(*sheet, header, file.name); });
    std::set<const Student*> withRow;
    for (size_t row = header + 1; row < sheet->rowCount() && !columns.empty(); row++) {
      attempt(placeOf(row), [&] {
        withRow.insert(readRow({file.name, placeOf(row), cellsOf(*sheet, row, columns), ""}));
      });
    }
    Strings withoutRow;
    for (const Student& student : students_) {
      if (file.shouldListEveryone && student.isInDownload && !withRow.contains(&student)) {
        withoutRow.push_back(labelOf(student.name, student.id));
      }
    }
    if (!withoutRow.empty()) {
      warnings.push_back(fmt::format("{} has no row for {}. Add one, with that id, if you need it.",
                                     file.name, firstFew(withoutRow)));
    }
  }

  // After the last file: leads each student to the work that counts for them.
  void followPartners() {
    for (Student& student : students_) {
      if (student.group != nullptr && student.partner == nullptr) {
        student.partner = student.group;
        inheritFromGroup(student.adjustment, student.group->adjustment);
        inheritWithWork(student.adjustment, student.group->adjustment);
      }
    }
    std::vector<const Student*> authors(students_.size());
    for (size_t i = 0; i < students_.size(); i++) {
      for (const AdjustmentRow& row : students_[i].adjustmentRows) {
        if (row.cells.contains("same_as") && authors[i] == nullptr) {
          attempt(row.place, [&] { authors[i] = authorFor(students_[i]); });
        }
      }
    }
    for (size_t i = 0; i < students_.size(); i++) {
      Student& student = students_[i];
      // A group comes before its members, so it has its own partner by now.
      student.partner = authors[i] != nullptr      ? authors[i]
                        : student.group != nullptr ? &student.group->author()
                                                   : nullptr;
      if (student.partner != nullptr) {
        inheritWithWork(student.adjustment, student.partner->adjustment);
      }
    }
  }

  Strings problems;
  Strings warnings;

 private:
  void attempt(const std::string& place, const std::function<void()>& action) {
    try {
      action();
    } catch (const WrongRow& wrong) {
      problems.push_back(fmt::format("{}: {}.", place, wrong.what()));
    }
  }

  // Gives each column's name, or an empty one. The instructor may add columns of their own, but
  // one that is misspelt must not pass for such.
  Strings readHeadings(const Sheet& sheet, size_t header, const std::string& fileName) {
    Strings columns(sheet.columnCount(header));
    Strings known = adjustmentColumnsFor(policy_);
    known.push_back(kMarkedFilesColumn);
    Strings missing;
    for (const std::string& name : known) {
      if (const std::optional<size_t> column = columnNamed(sheet, header, {name})) {
        columns[*column] = name;
      } else if (name != "student" && name != kMarkedFilesColumn) {
        missing.push_back(name);
      }
    }
    Strings unread;
    for (size_t column = 0; column < columns.size(); column++) {
      const std::string& heading = sheet.cell(header, column);
      const std::string word = folded(heading);
      if (!columns[column].empty() || word.empty()) {
        continue;
      }
      if (!columns[*columnNamed(sheet, header, {heading})].empty()) {
        throw WrongRow("two columns are called " + heading);
      }
      for (const std::string& name : missing) {
        if (contains(folded(name), word) || word.starts_with(folded(name).substr(0, 3))) {
          throw WrongRow(fmt::format(
              "fenkit does not read {}, and misses {}. Fix the heading, or add what is missing",
              heading, name));
        }
      }
      unread.push_back(heading);
    }
    if (!unread.empty()) {
      warnings.push_back(fmt::format(
          "Not counted in {}: {}. A column of marks counts once the policy names it in [by_hand].",
          fileName, joinWithAnd(unread)));
    }
    return columns;
  }

  // Those that are not empty, by column.
  static Files cellsOf(const Sheet& sheet, size_t row, const Strings& columns) {
    static const Pattern padding(R"(^(?:\s|\xC2\xA0)+|(?:\s|\xC2\xA0)+$)");
    // It keeps a comment from being taken for a formula.
    static const Pattern apostrophe(R"(^'(?=[=+@-]|\xEF\xBC[\x9D\x8B\x8D\xA0]))");
    Files cells;
    for (size_t column = 0; column < sheet.columnCount(row); column++) {
      const std::string text = padding.replace(sheet.cell(row, column), "");
      if (!text.empty() && column >= columns.size()) {
        throw WrongRow(fmt::format(
            "it has more cells than there are headings. Put a text with \"{}\" in it in quotes",
            sheet.separator()));
      }
      if (!text.empty() && !columns[column].empty()) {
        cells[columns[column]] = columns[column] == "comment" ? apostrophe.replace(text, "") : text;
      }
    }
    return cells;
  }

  // Gives the student whom it names, if any.
  const Student* readRow(AdjustmentRow row) {
    const auto take = [&](const std::string& column) {
      const Files::node_type cell = row.cells.extract(column);
      return cell ? cell.mapped() : "";
    };
    const std::string id = take("id");
    const std::string name = take("student");
    row.markedFiles = take(kMarkedFilesColumn);
    Student* student = nullptr;
    try {
      student = &index_.find(id, name);
    } catch (const WrongRow&) {
      if (!row.cells.empty() && !isTotalsLabel(id.empty() ? name : id)) {
        throw;
      }
    }
    if (student != nullptr && !row.cells.empty()) {
      for (const AdjustmentRow& earlier : student->adjustmentRows) {
        requireAgreement(earlier, row, student->name);
      }
      student->adjustmentRows.push_back(row);
      for (const auto& [column, text] : row.cells) {
        readCell(column, text, *student);
      }
    }
    return student;
  }

  // Several markers may comment, and a file may be a copy of another with more in it. A mark may
  // come again only to confirm it for files that have changed.
  void requireAgreement(const AdjustmentRow& earlier, const AdjustmentRow& row,
                        const std::string& name) const {
    if (earlier.file == row.file) {
      throw WrongRow(
          fmt::format("{} has a row already: {}. Put all of it in one", name, earlier.place));
    }
    for (const auto& [column, text] : row.cells) {
      if (column == "comment" || !earlier.cells.contains(column)) {
        continue;
      }
      const std::string& other = earlier.cells.at(column);
      if (policy_.byHand.contains(column)
              ? readPoints(text) != readPoints(other) || row.markedFiles == earlier.markedFiles
              : text != other) {
        throw WrongRow(fmt::format("{} of {} is {} here, and {} in {}. Keep one", column, name,
                                   text, other, earlier.place));
      }
    }
  }

  void readCell(const std::string& column, const std::string& text, Student& student) {
    Adjustment& adjustment = student.adjustment;
    if (column == "set") {
      adjustment.set = numberIn(text, column, "a number of points from 0 up, such as 90 or 87.5",
                                [](Hundredths points) { return points >= 0; });
      if (adjustment.set > Hundredths{100} * assignment_.maxScore()) {
        warnings.push_back(fmt::format("{}: set is {}, and full marks are {}.", student.label(),
                                       text, assignment_.maxScore()));
      }
    } else if (column == "add") {
      adjustment.add = numberIn(text, column, "a number of points, such as 5 or -2.5",
                                [](Hundredths) { return true; });
    } else if (column == "days_late") {
      const auto isWhole = [](Hundredths days) { return days >= 0 && days % 100 == 0; };
      adjustment.daysLate =
          static_cast<int>(numberIn(text, column, "a whole number from 0 up", isWhole) / 100);
    } else if (column == "same_as") {
      try {
        student.partner = &index_.find(text, "");
      } catch (const WrongRow& wrong) {
        throw WrongRow(std::string("for same_as, ") + wrong.what());
      }
    } else if (column == "comment") {
      const Strings before = adjustment.comment;
      for (const std::string& line : splitLines(text)) {
        append(adjustment.comment, hasItem(before, line) ? Strings{} : Strings{line});
      }
    } else {
      const Hundredths most = policy_.byHand.at(column);
      adjustment.marks[column] =
          numberIn(text, column, "from 0 to " + pointsText(most),
                   [&](Hundredths mark) { return mark >= 0 && mark <= most; });
    }
  }

  // At the end of the chain. Null if the cell could not be read.
  const Student* authorFor(const Student& student) const {
    const Student* author = &student;
    std::set<const Student*> seen = {author};
    Strings ids = {student.id};
    while (author->partner != nullptr) {
      author = author->partner;
      ids.push_back(author->id);
      if (!seen.insert(author).second) {
        throw WrongRow(fmt::format(
            "same_as goes round in a circle: {}. Leave it empty for the one whose work counts",
            join(ids, " -> ")));
      }
    }
    if (author != &student && !author->handin.submission(assignment_)) {
      throw WrongRow(fmt::format(
          "same_as leads to {}, who has handed in nothing that can be graded", author->name));
    }
    return author != &student ? author : nullptr;
  }

  const Policy& policy_;
  const Assignment& assignment_;
  std::vector<Student>& students_;
  StudentIndex index_;
};

}  // namespace

Strings applyAdjustments(const std::vector<AdjustmentsFile>& files, const Policy& policy,
                         const Assignment& assignment, std::vector<Student>& students) {
  constexpr size_t kMostProblemsShown = 10;
  AdjustmentsReader reader(policy, assignment, students);
  for (const AdjustmentsFile& file : files) {
    reader.read(file);
  }
  reader.followPartners();
  Strings& lines = reader.problems;
  if (lines.size() > kMostProblemsShown) {
    lines[kMostProblemsShown] = countOf(lines.size() - kMostProblemsShown, "more row") + " too.";
    lines.resize(kMostProblemsShown + 1);
  }
  if (!lines.empty()) {
    throw UsageError(join(lines, "\n") + "\nNothing was changed.");
  }
  return reader.warnings;
}

std::string blankAdjustments(const std::vector<Student>& students, const Policy& policy) {
  const Strings columns = adjustmentColumnsFor(policy);
  std::string csv = join(columns, ",") + "\n";
  for (const Student& student : students) {
    csv += fmt::format("{},{}{}\n", inertCsvCell(student.id), inertCsvCell(student.name),
                       std::string(columns.size() - 2, ','));
  }
  return csv;
}

std::optional<LineComment> lineCommentIn(const std::string& line) {
  static const Pattern start(R"(^\s*([^:]+\.\w+):([1-9]\d{0,6}):\s*(.*))");
  const std::optional<Strings> parts = start.search(line);
  return parts ? std::optional(LineComment{(*parts)[1], std::stoul((*parts)[2]), (*parts)[3]})
               : std::nullopt;
}

}  // namespace fenkit
