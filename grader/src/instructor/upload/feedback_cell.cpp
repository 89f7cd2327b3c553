// Feedback in a gradebook's own column, which Moodle and Blackboard show as HTML.
#include <fmt/format.h>

#include "instructor/upload/import_file.hpp"

namespace fenkit {
namespace {

const std::string kFeedbackOpening = "From the grader:";
const std::string kFeedbackEnding = "(End of the text from the grader.)";

std::string causeOfLostPoints(const StepResult& step, const Record& record) {
  return step.buildError           ? record.message
         : !step.mistakes.empty()  ? "Likely cause: " + step.mistakes[0].explanation
         : step.failures.empty()   ? step.summary
         : step.failures[0].hidden ? "It fails on a hidden case."
                                   : "It fails on " + step.failures[0].input + ".";
}

std::string feedbackSentences(const Student& student) {
  Strings sentences;
  for (const SumLine& line : student.grade.sum) {
    sentences.push_back(
        fmt::format("{}: {}.", line.label, line.change ? changeText(line) : totalText(line)));
  }
  sentences.push_back(student.grade.fixes);
  const Record& record = student.author().record;
  for (const StepResult& step : record.steps) {
    if (hasBeenGraded(record.status) && !step.extraCredit && step.score < step.maxScore) {
      sentences.push_back(fmt::format("Step {}: {}/{}.", step.name, step.score, step.maxScore));
      addOnce(sentences, causeOfLostPoints(step, record));
    }
  }
  if (!student.adjustment.comment.empty()) {
    sentences.push_back("From the instructor: " + join(student.adjustment.comment, " "));
  }
  std::erase(sentences, "");
  return printableName(
      replaceAll(replaceAll(join(sentences, " "), "\n", " "), kFeedbackEnding, ""));
}

// An LMS may hand the text back in tags, and escaped in another way, so only its two ends are
// sought. One that has no ending, as earlier releases wrote it, lasts to the end of its paragraph.
std::pair<size_t, size_t> earlierTextIn(const std::string& cell) {
  const size_t start = std::min(cell.find(kFeedbackOpening), cell.size());
  const size_t ending = cell.find(kFeedbackEnding, start);
  return {start, ending != std::string::npos
                     ? ending + kFeedbackEnding.size()
                     : std::min(cell.find_first_of("<\n", start), cell.size())};
}

}  // namespace

std::map<size_t, std::string> feedbackCells(const Student& student, const Gradebook& book) {
  if (!book.feedbackColumn) {
    return {};
  }
  const size_t row = student.row->index;
  const std::string format =
      book.feedbackFormatColumn ? trim(book.sheet.cell(row, *book.feedbackFormatColumn)) : "HTML";
  std::string text = feedbackSentences(student);
  if (format != "PLAIN_TEXT") {
    text = replaceAll(replaceAll(replaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  }
  std::string cell = book.sheet.cell(row, *book.feedbackColumn);
  const auto [start, end] = earlierTextIn(cell);
  cell.replace(start, end - start,
               fmt::format("{}{} {} {}", start == cell.size() && start > 0 ? " " : "",
                           kFeedbackOpening, text, kFeedbackEnding));
  std::map<size_t, std::string> cells = {{*book.feedbackColumn, cell}};
  if (format.empty()) {
    cells[*book.feedbackFormatColumn] = "SMART_TEXT";
  }
  return cells;
}

}  // namespace fenkit
