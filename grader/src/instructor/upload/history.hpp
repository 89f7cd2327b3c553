// What earlier runs into one folder gave out, so that this run can tell its own grades from the
// instructor's, and changed feedback from the rest.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// In the output folder.
inline const char* const kHistoryFile = ".fenkit/history.json";

struct History {
  struct OfStudent {
    std::string feedback;            // The hash of the last that went into a zip.
    bool feedbackIsPending = false;  // It has changed, and nothing shows that it was uploaded.
    bool hadMend = false;
    std::string marks;        // Those by hand, as a text,
    std::string markedFiles;  // and the work's fingerprint when they were first seen.
  };
  // The grades that a cell was given, the oldest first, with nothing for a run that left it out.
  using Cell = std::vector<std::optional<Hundredths>>;

  std::map<std::string, OfStudent> students;  // By file name.
  std::map<std::string, Cell> cells;
  // By their paths from the output folder.
  Strings adjustmentFiles;
  std::string policyFile;  // Empty for the folder's own.

  Cell& cellOf(const GradebookRow& row, const Gradebook& book) {
    return cells[book.columnId + "/" + row.id];
  }
};

// Nothing if the folder has none. Throws a UsageError if it is damaged, or a newer fenkit wrote it.
std::optional<History> readHistory(const fs::path& out);
// Earlier releases kept no history, but their results tell of the last run. `book` may be null.
History historyFromResults(const fs::path& out, const std::vector<Student>& students,
                           const Gradebook* book);
std::string historyText(const History& history);

}  // namespace fenkit
