#include "instructor/classroom/page_data.hpp"

#include <md4c-html.h>
#include <qrencode.h>

#include "assignment/hints.hpp"
#include "instructor/authoring/assignment_page.hpp"
#include "instructor/classroom/limits.hpp"
#include "report/check_report.hpp"
#include "report/mend_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostShownErrorBytes = size_t{16} << 10;

Json printableTexts(const Strings& texts) {
  return jsonListOf(texts, printable);
}

std::string shownOutput(const std::string& bytes, size_t most) {
  const std::string start =
      bytes.size() > most ? bytes.substr(0, characterStart(bytes, most)) : bytes;
  return printableLines(start) +
         (bytes.size() > most ? "\n[" + countOf(bytes.size() - start.size(), "more byte") + "]"
                              : "");
}

// The text before, in and after a range of its bytes.
Json inThreeParts(const std::string& text, size_t start, size_t size) {
  start = std::min(start, text.size());
  size = std::min(size, text.size() - start);
  return printableTexts(
      {text.substr(0, start), text.substr(start, size), text.substr(start + size)});
}

// `column` counts as the editor does: in UTF-16 units, from 0.
Json placeData(const Place& place) {
  if (place.file.empty()) {
    return {};
  }
  const std::string before = place.text.substr(0, place.column > 0 ? place.column - 1 : 0);
  const size_t units = convertEncoding(before, "UTF-8", "UTF-16LE").value_or("").size() / 2;
  return {{"file", printable(place.file)},
          {"line", place.line},
          {"column", place.column > 0 ? Json(units) : Json()},
          {"text", printable(trim(replaceAll(place.text, "\t", " ")))}};
}

Json markData(const Place& place, const std::string& message) {
  return {{"place", placeData(place)}, {"message", printableLines(message)}};
}

Json differenceData(const Difference& difference) {
  return {{"channel", difference.channel},
          {"line", difference.line},
          {"cut", difference.cutBefore > 0 || difference.cutAfter},
          {"before", printableTexts(difference.before)},
          {"expected", printableTexts(difference.expected)},
          {"actual", printableTexts(difference.actual)},
          {"more_expected", difference.moreExpected},
          {"more_actual", difference.moreActual},
          {"description", printable(difference.description)}};
}

Json failureData(const Failure& failure, const StepResult& step) {
  std::string cause;
  for (const Mistake& mistake : step.mistakes) {
    cause = mistake.name == failure.mistake ? mistake.explanation : cause;
  }
  return {{"input", inThreeParts(failure.input, failure.markStart, failure.markSize)},
          {"difference", failure.difference ? differenceData(*failure.difference) : Json()},
          {"only_after_others", failure.onlyAfterOthers},
          {"problem", printableLines(failure.problem)},
          {"place", placeData(failure.place)},
          {"rule", printableLines(failure.rule)},
          {"cause", printableLines(cause)}};
}

Json buildErrorData(const BuildError& error) {
  return {{"place", placeData(error.place)},
          {"message", printableLines(error.message)},
          {"cause", printableLines(error.mistake.explanation)},
          {"full_text", shownOutput(replaceAll(error.fullText, "\t", " "), kMostShownErrorBytes)}};
}

Json stepData(const StepResult& step) {
  const auto failureOfStep = [&](const Failure& failure) { return failureData(failure, step); };
  return {{"name", step.name},
          {"status", nameOf(step.status)},
          {"score", step.score},
          {"not_started", step.notStarted},
          {"working", step.maxScore > 0 ? printableLines(step.working) : ""},
          {"summary", printableLines(step.summary)},
          {"error", step.buildError ? buildErrorData(*step.buildError) : Json()},
          {"failures", jsonListOf(step.failures, failureOfStep)}};
}

// HTML in the source is shown as text.
std::string htmlOfMarkdown(const std::string& markdown) {
  std::string html;
  const auto add = [](const MD_CHAR* text, MD_SIZE size, void* target) {
    static_cast<std::string*>(target)->append(text, size);
  };
  md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), add, &html,
          MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTML, 0);
  return html;
}

// What the student's code may include, and the examples that lie beside it.
Files givenData(const Assignment& assignment) {
  Files files = assignment.given;
  std::error_code noFolder;
  for (const auto& entry : fs::directory_iterator(assignment.home / "client", noFolder)) {
    const fs::path name = entry.path().filename();
    if (name.extension() == ".txt" && name != "CMakeLists.txt" && !entry.is_symlink()) {
      files[name] = readFile(entry.path());
    }
  }
  for (auto& [name, bytes] : files) {
    bytes = plainText(bytes);
  }
  return files;
}

}  // namespace

Json verdictData(const Record& record, const Assignment& assignment) {
  const StepResult* const next = stepToShow(record, assignment, "");
  const auto linesData = [](const SetAside& lines) -> Json {
    return {{"file", printable(lines.file)},
            {"first_line", lines.firstLine},
            {"last_line", lines.lastLine}};
  };
  Strings notes = record.notes;
  append(notes, record.repairs);
  return {{"status", nameOf(record.status)},
          {"message", printableLines(record.message)},
          {"score", record.score},
          {"extra_credit", record.extraCredit},
          {"error", record.buildError ? buildErrorData(*record.buildError) : Json()},
          {"set_aside", jsonListOf(record.setAside, linesData)},
          {"steps", jsonListOf(record.steps, stepData)},
          {"next", next != nullptr ? Json(next->name) : Json()},
          {"notes", printableTexts(notes)}};
}

Json trialData(const Trial& trial) {
  return {{"output", shownOutput(trial.out, kMostShownOutputBytes)},
          {"trouble", trial.trouble ? stepData(*trial.trouble) : Json()}};
}

Json whereData(const Record& record, const Where& where) {
  Json marks =
      jsonListOf(where.spots, [](const Spot& spot) { return markData(spot.place, spot.look); });
  for (const Place& suspect : where.suspects) {
    marks.push_back(markData(suspect, ""));
  }
  return {{"conclusion", whereConclusion(record, where)}, {"marks", marks}};
}

Json reviewData(const std::vector<ReviewRemark>& remarks) {
  const auto mark = [](const ReviewRemark& remark) {
    return markData(remark.place, remark.advice);
  };
  return {{"conclusion", reviewConclusion(remarks)}, {"marks", jsonListOf(remarks, mark)}};
}

Json assignmentData(const Assignment& assignment) {
  Files pages;
  if (const auto task = tryReadFile(assignment.home / kAssignmentPage);
      task && !assignment.isWarmUps()) {
    pages["assignment.md"] = htmlOfMarkdown(withPoints(plainText(*task), assignment));
  }
  if (const auto help = tryReadFile(assignment.home / "docs/java-to-cpp.md")) {
    pages["java-to-cpp.md"] = htmlOfMarkdown(decodeText(*help).text);
  }
  const auto stepOutline = [](const Step& step) -> Json {
    return {{"name", step.name},
            {"points", step.points},
            {"extra_credit", step.extraCredit},
            {"scored_later", step.scoring == Scoring::Tests},
            {"file", step.file}};
  };
  return {{"title", assignment.title},
          {"max_score", assignment.maxScore()},
          {"files", jsonListOf(assignment.files, std::mem_fn(&StudentFile::name))},
          {"steps", jsonListOf(assignment.steps, stepOutline)},
          {"runs", !assignment.runProgram.empty()},
          {"has_hints", hasHints(assignment)},
          {"pages", pages},
          {"has_warm_ups", !assignment.warmUpFiles.empty()},
          {"is_warm_ups", assignment.isWarmUps()},
          {"given", assignment.isWarmUps() ? Files() : givenData(assignment)}};
}

Strings qrCodeOf(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  Strings rows(code ? static_cast<size_t>(code->width) : 0);
  for (size_t i = 0; i < rows.size() * rows.size(); i++) {
    rows[i / rows.size()] += (code->data[i] & 1U) != 0 ? '1' : '0';
  }
  return rows;
}

}  // namespace fenkit
