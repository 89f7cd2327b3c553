#include "instructor/upload/history.hpp"

#include "instructor/upload/import_file.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"

namespace fenkit {

// NOLINTBEGIN(readability-identifier-naming): the library names these.
FENKIT_JSON_FIELDS(History::OfStudent, feedback, feedbackIsPending, hadMend, marks, markedFiles)
FENKIT_JSON_FIELDS(History, students, cells, adjustmentFiles, policyFile)
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr int kHistoryFormat = 1;

// The first release had no `final`: it wrote the score, with extra credit or without.
History fromResults(const fs::path& out, const std::vector<Student>& students,
                    const Gradebook* book) {
  const std::optional<Json> results = readJson(tryReadFile(out / "results.json").value_or(""));
  std::map<std::string, Json> entries;
  for (const Json& entry : results ? results->at("submissions") : Json::array()) {
    entries[entry.at("file_name")] = entry;
  }
  History history;
  for (const Student& student : students) {
    const bool isOnlyInGroup = !entries.contains(student.fileName) && student.group != nullptr;
    const auto found = entries.find((isOnlyInGroup ? *student.group : student).fileName);
    if (found == entries.end()) {
      continue;
    }
    Json& entry = found->second;
    History::OfStudent& past = history.students[student.fileName];
    past.hadMend = !entry["mend"].is_null();
    const fs::path feedback = out / "feedback" / (student.fileName + ".txt");
    past.feedback = fs::exists(out / "feedback.zip") ? hashOfFileAt(feedback) : "";
    const Json grade = entry.contains("final") ? entry["final"] : entry["score"];
    const bool hasGrade = entry.contains("final") || entry["status"] == "graded" ||
                          entry["status"] == "does_not_compile";
    if (student.row == nullptr || !hasGrade || grade.is_null()) {
      continue;
    }
    for (const double extra :
         {0.0, entry.contains("final") ? 0.0 : entry["extra_credit"].get<double>()}) {
      const Hundredths points = std::llround((grade.get<double>() + extra) * 100);
      addOnce(history.cellOf(*student.row, *book),
              pointsInCell(points, entry.at("max_score"), *student.row, *book));
    }
  }
  return history;
}

}  // namespace

std::optional<History> readHistory(const fs::path& out) {
  const fs::path file = out / kHistoryFile;
  const std::optional<std::string> text = tryReadFile(file);
  if (!text) {
    return std::nullopt;
  }
  try {
    Json stored = readJson(*text).value_or(Json());
    if (stored.at("format") > kHistoryFormat) {
      throw UsageError(out.string() + " was written by a newer fenkit. Name another with --out.");
    }
    stored.emplace("policyFile", "");
    return stored.get<History>();
  } catch (const Json::exception&) {
    throw UsageError(file.string() +
                     " is damaged. Delete it, and run this again with each --policy and "
                     "--adjustments file that should count.");
  }
}

History historyFromResults(const fs::path& out, const std::vector<Student>& students,
                           const Gradebook* book) {
  try {
    return fromResults(out, students, book);
  } catch (const Json::exception&) {
    return {};  // Then every grade in the gradebook counts as the instructor's, and stays.
  }
}

std::string historyText(const History& history) {
  Json json = history;
  json["format"] = kHistoryFormat;
  return jsonText(json, -1) + "\n";
}

}  // namespace fenkit
