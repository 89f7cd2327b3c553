#include "instructor/gradebook/feedback_cell.hpp"

#include <fmt/format.h>

namespace fenkit {
namespace {

const std::string kFeedbackOpening = "From the grader:";

std::string feedbackSentences(const std::vector<SumLine>& sum, const Mark& mark) {
  Strings sentences = {kFeedbackOpening};
  for (const SumLine& line : sum) {
    sentences.push_back(
        fmt::format("{}: {}.", line.label, line.change ? changeText(line) : totalText(line)));
  }
  if (!sum.empty() && !mark.lostPoints.empty()) {
    sentences.push_back(mark.lostPoints);
  }
  if (!mark.grade.comment.empty()) {
    sentences.push_back("From the instructor: " + replaceAll(mark.grade.comment, "\n", " "));
  }
  return printableName(join(sentences, " "));
}

std::string asCellText(std::string_view text, bool isHtml, bool isUnicode) {
  std::string cell;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    const bool isMarkup = character.code == '<' || character.code == '>' || character.code == '&';
    if (character.size > 1 ? isUnicode : !(isHtml && isMarkup)) {
      cell += text.substr(0, character.size);
    } else {
      cell += isHtml ? fmt::format("&#{};", character.code) : "?";
    }
    text.remove_prefix(character.size);
  }
  return cell;
}

// An LMS may hand the text back in tags, and with its characters escaped in another way.
std::string wordsOfCell(const std::string& cell) {
  static const Pattern markup(R"(</?[a-z][^<>]*>|&#?\w+;|[\x80-\xFF])");
  return folded(
      markup.replace(replaceAll(replaceAll(cell, ": -", ": minus"), ": +", ": plus"), ""));
}

}  // namespace

void addFeedback(Sheet& sheet, const GradebookLayout& layout, size_t row,
                 const std::vector<SumLine>& sum, const Mark& mark) {
  if (!layout.feedbackColumn || (sum.empty() && mark.grade.comment.empty())) {
    return;
  }
  const std::string format =
      layout.feedbackFormatColumn ? trim(sheet.cell(row, *layout.feedbackFormatColumn)) : "HTML";
  const std::string text =
      asCellText(feedbackSentences(sum, mark), format != "PLAIN_TEXT", sheet.isUnicode());
  const std::string old = sheet.cell(row, *layout.feedbackColumn);
  const size_t earlier = old.rfind(kFeedbackOpening);
  if (earlier != std::string::npos &&
      wordsOfCell(old.substr(earlier)).starts_with(wordsOfCell(text))) {
    return;
  }
  const std::string joint = trim(old).empty()              ? ""
                            : earlier == std::string::npos ? " "
                                                           : " Update. ";
  sheet.set(row, *layout.feedbackColumn, old + joint + text);
  if (format.empty()) {
    sheet.set(row, *layout.feedbackFormatColumn, "SMART_TEXT");
  }
}

}  // namespace fenkit
