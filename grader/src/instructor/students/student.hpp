// One student of a class, or one group that handed in under its own name. Each stage of
// `grade-class` fills in the next part.
#pragma once

#include "inspect/review.hpp"
#include "instructor/lms/gradebook.hpp"
#include "instructor/lms/roster.hpp"
#include "instructor/policy/final_grade.hpp"

namespace fenkit {

// A file with enough of the student's own in it to be compared with others'.
struct ComparedFile {
  std::string file;
  std::string shape;
  std::string wording;  // Equal only if the names are, too.
};

// A row of an adjustments file that says something.
struct AdjustmentRow {
  fs::path file;
  std::string place;  // "marks.csv, row 7".
  Files cells;        // By column, but for those that are empty or name the student.
  std::string
      markedFiles;  // The work's fingerprint as its marker saw it. Empty from a spreadsheet.
};

struct Student {
  // From the download and the gradebook.
  std::string name;
  std::string id;    // What adjustments.csv calls them.
  Strings otherIds;  // Logins and the like. They count where they are no one's `id`.
  std::string section;
  std::string fileName;  // Safe on Linux, macOS and Windows, and unique on each.
  Handin handin;         // For one who is not in the download, just the name and the id.
  Lateness lateness;
  const GradebookRow* row = nullptr;
  const Student* group = nullptr;  // The one that handed in for them.
  bool isInDownload = true;
  bool isGroup = false;
  bool isMatchedByName = false;
  std::string mismatch;  // Why their work has no row, or their row no work.

  // From the adjustments.
  Adjustment adjustment;
  std::vector<AdjustmentRow> adjustmentRows;  // Their own, at most one from each file.
  bool marksAreStale = false;                 // They were given for other files.
  const Student* partner = nullptr;           // The one whose work counts for them.

  // From grading their own work.
  Record record;
  Files code;               // As much of it as the report shows.
  std::string fingerprint;  // Of its files.
  std::vector<ComparedFile> comparedFiles;
  std::vector<ReviewRemark> review;
  std::string mendKey;
  bool awaitsMendSearch = false;
  bool isUntouched = false;
  bool checkAtAnyScore = false;
  Strings doubts;  // Repairs that may have cost points, and other reasons to look.

  // From the policy, and from the gradebook's cell.
  FinalGrade grade;
  std::string enteredGrade;  // Another grade that the cell has, and keeps: "18.00 of 20", or "EX".

  std::string label() const { return labelOf(name, handin.id); }
  const Student& author() const { return partner != nullptr ? *partner : *this; }
  // The others get no feedback and no line in the results.
  bool isListed() const { return isInDownload || !adjustmentRows.empty(); }
  // Their own, unless they handed nothing in.
  const Record& listedRecord() const { return isInDownload ? record : author().record; }

  // A reason to look that matters even with full marks.
  void addCheck(const std::string& reason) {
    addOnce(doubts, reason);
    checkAtAnyScore = true;
  }
  bool isWorthACheck() const {
    return checkAtAnyScore || (!doubts.empty() && record.score < record.maxScore);
  }
};

// Those in the download, and then one for each other row of `book`, which may be null. They point
// to each other and into `book`.
std::vector<Student> matchStudents(const Roster& roster, const Gradebook* book,
                                   const Policy& policy);

void giveFileNames(std::vector<Student>& students);

}  // namespace fenkit
