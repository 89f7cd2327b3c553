#include "instructor/classroom/page_data.hpp"

#include <md4c-html.h>
#include <qrencode.h>

#include "assignment/hints.hpp"
#include "instructor/classroom/limits.hpp"
#include "report/check_report.hpp"
#include "report/mend_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostShownErrorBytes = size_t{16} << 10;

Value printableTexts(const Strings& texts) {
  return Value::listOf(texts, [](const std::string& text) { return printable(text); });
}

std::string shownOutput(const std::string& bytes, size_t most) {
  const std::string start =
      bytes.size() > most ? bytes.substr(0, characterStart(bytes, most)) : bytes;
  return printableLines(start) +
         (bytes.size() > most ? "\n[" + countOf(bytes.size() - start.size(), "more byte") + "]"
                              : "");
}

// The text before, in and after a range of its bytes.
Value inThreeParts(const std::string& text, size_t start, size_t size) {
  start = std::min(start, text.size());
  size = std::min(size, text.size() - start);
  return printableTexts(
      {text.substr(0, start), text.substr(start, size), text.substr(start + size)});
}

// `column` counts as the editor does: in UTF-16 units, from 0.
Value placeData(const Place& place) {
  if (place.file.empty()) {
    return {};
  }
  const std::string before = place.text.substr(0, place.column > 0 ? place.column - 1 : 0);
  const size_t units = convertEncoding(before, "UTF-8", "UTF-16LE").value_or("").size() / 2;
  return Value::table()
      .set("file", printable(place.file))
      .set("line", place.line)
      .set("column", place.column > 0 ? Value(units) : Value())
      .set("text", printable(trim(replaceAll(place.text, "\t", " "))));
}

Value differenceData(const Difference& difference) {
  return Value::table()
      .set("channel", difference.channel)
      .set("line", difference.line)
      .set("cut", difference.cutBefore > 0 || difference.cutAfter)
      .set("before", printableTexts(difference.before))
      .set("expected", printableTexts(difference.expected))
      .set("actual", printableTexts(difference.actual))
      .set("more_expected", difference.moreExpected)
      .set("more_actual", difference.moreActual)
      .set("description", printable(difference.description));
}

Value failureData(const Failure& failure, const StepResult& step) {
  std::string cause;
  for (const Mistake& mistake : step.mistakes) {
    cause = mistake.name == failure.mistake ? mistake.explanation : cause;
  }
  return Value::table()
      .set("input", inThreeParts(failure.input, failure.markStart, failure.markSize))
      .set("difference", failure.difference ? differenceData(*failure.difference) : Value())
      .set("only_after_others", failure.onlyAfterOthers)
      .set("problem", printableLines(failure.problem))
      .set("place", placeData(failure.place))
      .set("rule", printableLines(failure.rule))
      .set("cause", printableLines(cause));
}

Value buildErrorData(const BuildError& error) {
  return Value::table()
      .set("place", placeData(error.place))
      .set("message", printableLines(error.message))
      .set("cause", printableLines(error.mistake.explanation))
      .set("full_text", shownOutput(replaceAll(error.fullText, "\t", " "), kMostShownErrorBytes));
}

Value stepData(const StepResult& step) {
  return Value::table()
      .set("name", step.name)
      .set("status", nameOf(step.status))
      .set("score", step.score)
      .set("working", printableLines(step.working))
      .set("summary", printableLines(step.summary))
      .set("error", step.buildError ? buildErrorData(*step.buildError) : Value())
      .set("failures", Value::listOf(step.failures, [&](const Failure& failure) {
             return failureData(failure, step);
           }));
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
Value givenData(const Assignment& assignment) {
  Files files = assignment.given;
  std::error_code noFolder;
  for (const auto& entry : fs::directory_iterator(assignment.home / "client", noFolder)) {
    const fs::path name = entry.path().filename();
    if (name.extension() == ".txt" && name != "CMakeLists.txt" && !entry.is_symlink()) {
      files[name] = readFile(entry.path());
    }
  }
  Value given = Value::table();
  for (const auto& [name, bytes] : files) {
    given.set(name, withLineFeeds(decodeText(bytes).text));
  }
  return given;
}

}  // namespace

Value verdictData(const Record& record) {
  const StepResult* const next = stepToShow(record, "");
  Strings notes = record.notes;
  append(notes, record.repairs);
  return Value::table()
      .set("status", nameOf(record.status))
      .set("message", printableLines(record.message))
      .set("score", record.score)
      .set("extra_credit", record.extraCredit)
      .set("steps", Value::listOf(record.steps, stepData))
      .set("next", next != nullptr ? Value(next->name) : Value())
      .set("notes", printableTexts(notes));
}

Value trialData(const Trial& trial) {
  return Value::table()
      .set("output", shownOutput(trial.out, kMostShownOutputBytes))
      .set("trouble", trial.trouble ? stepData(*trial.trouble) : Value());
}

Value whereData(const Record& record, const Where& where) {
  Value marks = Value::list();
  for (const Spot& spot : where.spots) {
    marks.add(Value::table().set("place", placeData(spot.place)).set("message", spot.look));
  }
  for (const Place& suspect : where.suspects) {
    marks.add(Value::table().set("place", placeData(suspect)).set("message", ""));
  }
  return Value::table().set("conclusion", whereConclusion(record, where)).set("marks", marks);
}

Value assignmentData(const Assignment& assignment) {
  Value pages = Value::table();
  for (const std::string name : {"assignment.md", "java-to-cpp.md"}) {
    if (const std::optional<std::string> bytes = tryReadFile(assignment.home / "docs" / name)) {
      pages.set(name, htmlOfMarkdown(decodeText(*bytes).text));
    }
  }
  const auto stepOutline = [](const Step& step) {
    return Value::table()
        .set("name", step.name)
        .set("points", step.points)
        .set("extra_credit", step.extraCredit)
        .set("scored_later", step.scoring == Scoring::Tests)
        .set("file", step.file);
  };
  return Value::table()
      .set("title", assignment.title)
      .set("max_score", assignment.maxScore())
      .set("files",
           Value::listOf(assignment.files, [](const StudentFile& file) { return file.name; }))
      .set("steps", Value::listOf(assignment.steps, stepOutline))
      .set("runs", !assignment.runProgram.empty())
      .set("has_hints", hasHints(assignment))
      .set("pages", pages)
      .set("given", givenData(assignment));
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
