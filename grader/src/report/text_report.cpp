#include "report/text_report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "support/files.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kScreenWidth = 80;
constexpr size_t kDetailIndent = 6;
const char* const kRed = "31";
const char* const kGreen = "32";

std::string painted(const std::string& text, const char* color, const TextStyle& style) {
  return style.color ? fmt::format("\x1b[{}m{}\x1b[0m", color, text) : text;
}

// For text that will be indented as a step's detail.
std::string paragraph(const std::string& bytes) {
  std::string text;
  for (const std::string& line : splitLines(wrapped(printableLines(bytes), kDetailIndent))) {
    text += line.substr(kDetailIndent) + "\n";
  }
  return text;
}

// Spaces as wide as the first `bytes` of `text` are once printed.
std::string spacesUnder(const std::string& text, size_t bytes) {
  std::string spaces(displayWidth(printable(text.substr(0, bytes))), ' ');
  return spaces;
}

// A long line is cut to the part around the column, since a wrapped one would lose its caret.
std::string placeText(const Place& place, const std::string& heading) {
  constexpr size_t kRoom = kScreenWidth - kDetailIndent - 4;
  const std::string cutMark = "[...]";
  const std::string line = replaceAll(place.text, "\t", " ");
  const size_t indent = std::min(line.find_first_not_of(' '), line.size());
  const bool hasCaret = place.column > indent && place.column <= line.size() + 1;
  const bool isLong = line.size() - indent > kRoom;
  const bool cutsStart = isLong && hasCaret && place.column - indent > kRoom * 2 / 3;
  const size_t start = cutsStart ? characterStart(line, place.column - kRoom / 2) : indent;
  const std::string before = cutsStart ? cutMark : "";
  std::string shown = before + line.substr(start);
  if (shown.size() > kRoom && hasCaret) {
    shown = shown.substr(0, characterStart(shown, kRoom - cutMark.size())) + cutMark;
  }
  std::string text = paragraph(fmt::format("{}:{}{}", place.file, place.line, heading));
  text += "    " + printable(shown) + "\n";
  if (hasCaret) {
    text += "    " + spacesUnder(shown, before.size() + place.column - 1 - start) + "^\n";
  }
  return text;
}

std::string markUnder(const std::string& spaces, const std::string& description) {
  const std::string words = printable(description);
  const bool fits = kDetailIndent + spaces.size() + 2 + words.size() <= kScreenWidth;
  return spaces + (fits ? "^ " + words + "\n" : "^\n" + paragraph(description));
}

std::string answerText(const Difference& difference, const TextStyle& style) {
  const std::string actual = join(difference.actual, "");
  const std::string cut = difference.cutBefore > 0 ? "[...]" : "";
  std::string text =
      painted("expected:  " + cut + printable(join(difference.expected, "")), kGreen, style) +
      "\n" + painted("yours:     " + cut + printable(actual), kRed, style) +
      (difference.cutAfter ? " [...]\n" : "\n");
  if (difference.column > 0) {
    text += markUnder(std::string(11 + cut.size(), ' ') + spacesUnder(actual, difference.column),
                      difference.description);
  }
  return text;
}

std::string outputText(const Difference& difference, const TextStyle& style) {
  const std::string stream =
      difference.channel == "order" ? "the order of stdout and stderr" : difference.channel;
  std::string text =
      fmt::format("In {}, line {} (- expected, + yours):\n", stream, difference.line);
  const std::string cut = difference.cutBefore > 0 ? "[...] " : "";
  const size_t shown = style.brief ? 1 : difference.expected.size() + difference.actual.size();
  const auto addSide = [&](const Strings& lines, size_t more, const char* sign, const char* color,
                           bool marked) {
    for (size_t i = 0; i < std::min(lines.size(), shown); i++) {
      const std::string start = sign + (i == 0 ? cut : "");
      text +=
          painted(start + (lines[i].empty() ? "(blank line)" : printable(lines[i])), color, style);
      text += "\n";
      if (i == 0 && marked) {
        text += markUnder(std::string(start.size(), ' ') + spacesUnder(lines[0], difference.column),
                          difference.description);
      }
    }
    if (more > 0 && !style.brief) {
      text += fmt::format("  [{} left out]\n", countOf(more, "more line"));
    }
  };
  for (const std::string& line : style.brief ? Strings{} : difference.before) {
    text += "  " + printable(line) + "\n";
  }
  const bool onlyMissing = difference.actual.empty() && !difference.nothingPrinted;
  addSide(difference.expected, difference.moreExpected, "- ", kGreen, onlyMissing);
  addSide(difference.actual, difference.moreActual, "+ ", kRed, true);
  if (difference.nothingPrinted) {
    text += painted("+ (no output)", kRed, style) + "\n";
  }
  return text + (difference.cutAfter ? "  [long lines are cut]\n" : "");
}

std::string causeText(const Mistake& mistake, const std::string& ifGuessed) {
  return (mistake.provenAt.empty() ? ifGuessed : "The cause is at " + mistake.provenAt + ". ") +
         mistake.explanation;
}

const char* headingOfPlace(const Failure& failure) {
  static const Pattern functionHead(R"(^\s*(?:static )?bool [\w:]+ *\([^;]*$)");
  const std::string& line = failure.place.text;
  return !failure.difference                ? " is where it happened:"
         : trim(line).starts_with("throw ") ? " is where it was thrown:"
         : functionHead.foundIn(line)       ? " starts the function to look at:"
                                            : " is the line to look at:";
}

std::string failureText(const Failure& failure, const StepResult& step, const TextStyle& style) {
  std::string cause;
  for (const Mistake& mistake : step.mistakes) {
    cause = mistake.name == failure.mistake ? causeText(mistake, "Likely cause: ") : cause;
  }
  std::string text;
  const bool withheld = failure.hidden && !style.hiddenInputs && !failure.call.empty();
  if (withheld) {
    text = "A hidden case fails. It is a fresh input for a rule that you can see.\n";
  } else {
    text = printable(failure.input) + (failure.hidden ? "  (a hidden case)\n" : "\n");
  }
  if (failure.markSize > 0 && !withheld) {
    text +=
        spacesUnder(failure.input, failure.markStart) + std::string(failure.markSize, '^') + "\n";
  }
  if (failure.difference && !withheld) {
    text += failure.difference->channel == "answer" ? answerText(*failure.difference, style)
                                                    : outputText(*failure.difference, style);
  }
  if (!failure.problem.empty() && !withheld) {
    text += paragraph(failure.problem);
  }
  if (failure.onlyAfterOthers) {
    text +=
        paragraph("Alone, this case passes. It fails only after earlier cases in the same run.");
  }
  if (!failure.place.file.empty()) {
    text += placeText(failure.place, headingOfPlace(failure));
  }
  if (!failure.rule.empty() && (!style.brief || cause.empty())) {
    text += paragraph("Rule: " + failure.rule);
  }
  return text + (cause.empty() ? "" : paragraph(cause));
}

// What a failure shows, apart from its input: the same for two that have the same cause.
std::string causeOf(const Failure& failure) {
  if (!failure.mistake.empty() || !failure.difference) {
    return !failure.mistake.empty()  ? failure.mistake
           : failure.problem.empty() ? failure.input
                                     : failure.problem;
  }
  const Difference& difference = *failure.difference;
  return join(difference.expected, "\n") + "\n" + join(difference.actual, "\n");
}

// Each step that has something to say, the one with the first fault first. A cause is shown once.
std::string detailsOf(const Record& record, TextStyle style) {
  std::vector<StepResult> steps = record.steps;
  std::stable_partition(steps.begin(), steps.end(),
                        [&](const StepResult& step) { return step.name == record.firstToMend; });
  std::map<std::string, std::string> shownIn;
  if (record.buildError) {
    shownIn[record.buildError->message] = "";
  }
  // Steps may fail only for the lines that were left out, so one failure is enough.
  if (!record.setAside.empty() && !style.full) {
    steps.resize(1);
    style.failuresPerStep = 1;
  }
  std::string text;
  for (StepResult& step : steps) {
    Strings sameAs;
    const auto isNew = [&](const std::string& cause) {
      const auto [earlier, added] = shownIn.emplace(cause, step.name);
      if (earlier->second != step.name) {
        addOnce(sameAs, earlier->second);
      }
      return added;
    };
    if (step.buildError && !isNew(step.buildError->message)) {
      continue;
    }
    const bool followsOthers = !shownIn.empty();
    std::erase_if(step.failures, [&](const Failure& failure) { return !isNew(causeOf(failure)); });
    // Unnamed failures below a known cause are most likely its consequences.
    if (followsOthers && step.failures.size() > 1 && step.mistakes.empty()) {
      step.failures.resize(1);
    }
    const std::string same =
        sameAs.empty()
            ? ""
            : paragraph("The cause shown under " + joinWithAnd(sameAs) + " costs points here too.");
    const std::string detail = step.status == StepStatus::Skipped ? "" : stepDetail(step, style);
    if (!detail.empty() || !same.empty()) {
      text += "\n" + printable(step.name) + ":\n" + indented(same + detail);
    }
  }
  return text;
}

}  // namespace

bool wantsColor(int descriptor) {
  return isatty(descriptor) != 0 && !environment("NO_COLOR") && environment("TERM") != "dumb";
}

std::string wrapped(const std::string& text, size_t indent) {
  std::string result;
  for (const std::string& line : split(text, '\n')) {
    std::string row;
    bool started = false;
    for (const std::string& word : split(line, ' ')) {
      if (started && indent + displayWidth(row) + 1 + displayWidth(word) > kScreenWidth) {
        result.append(indent, ' ').append(std::exchange(row, "")).append("\n");
        started = false;
      }
      row.append(started ? " " : "").append(word);
      started = true;
    }
    result.append(indent, ' ').append(row).append("\n");
  }
  return result;
}

std::string bulletList(const std::string& heading, const Strings& items) {
  std::string text = items.empty() ? "" : "\n" + wrapped(printable(heading));
  for (const std::string& item : items) {
    text += wrapped(printable(item), 4).replace(2, 1, "-");
  }
  return text;
}

std::string indented(const std::string& lines) {
  std::string text;
  for (const std::string& line : splitLines(lines)) {
    text.append(line.empty() ? 0 : kDetailIndent, ' ').append(line).append("\n");
  }
  return text;
}

TextStyle fittedTo(const Record& record, TextStyle style) {
  for (const StepResult& step : record.steps) {
    style.nameWidth = std::max(style.nameWidth, displayWidth(printable(step.name)));
  }
  return style;
}

std::string stepLine(const StepResult& step, const TextStyle& style) {
  const std::string verdict = step.status == StepStatus::Passed    ? painted("PASS", kGreen, style)
                              : step.status == StepStatus::Skipped ? "SKIP"
                              : step.notStarted                    ? "TODO"
                                                                   : painted("FAIL", kRed, style);
  Strings remarks = step.extraCredit ? Strings{"extra credit"} : Strings{};
  if (step.buildError) {
    remarks.emplace_back("does not compile");
  }
  if (step.notStarted) {
    remarks.emplace_back("not started");
  }
  if (step.sourceBytes) {
    remarks.push_back(countOf(*step.sourceBytes, "byte"));
  }
  return fmt::format("{}  {:<{}} {:>5}{}", verdict, printable(step.name), style.nameWidth,
                     fmt::format("{}/{}", step.score, step.maxScore),
                     remarks.empty() ? "" : "  " + join(remarks, ", "));
}

std::string buildErrorText(const BuildError& error, const TextStyle& style) {
  if (style.full) {
    return printableLines(replaceAll(error.fullText, "\t", " "));
  }
  const std::string text = error.place.file.empty()
                               ? paragraph("error: " + error.message)
                               : placeText(error.place, ": error: " + error.message);
  return text + (error.mistake.name.empty() ? "" : paragraph(causeText(error.mistake, "")));
}

std::string stepDetail(const StepResult& step, const TextStyle& style) {
  Strings blocks;
  if (step.buildError) {
    blocks.push_back(buildErrorText(*step.buildError, style));
  }
  for (size_t i = 0; i < std::min(step.failures.size(), style.failuresPerStep); i++) {
    blocks.push_back(failureText(step.failures[i], step, style));
  }
  if (style.full && step.maxScore > 0 && !step.working.empty()) {
    blocks.push_back(paragraph("Points: " + step.working));
  }
  if (!step.summary.empty() && (!style.brief || blocks.empty())) {
    blocks.push_back(paragraph(step.summary));
  }
  return join(blocks, "\n");
}

std::string setAsideText(const Record& record) {
  Strings places;
  for (const auto& [file, first, last] : record.setAside) {
    places.push_back(first == last ? fmt::format("{}:{}", file, first)
                                   : fmt::format("{}:{}-{}", file, first, last));
  }
  return printable(firstFew(places));
}

std::string gradeReport(const Record& record, const TextStyle& style) {
  if (!hasBeenGraded(record.status)) {
    return fmt::format("Not graded ({}).\n{}", nameOf(record.status),
                       wrapped(printableLines(record.message)));
  }
  std::string text;
  if (record.buildError) {
    text = "It does not compile:\n" + indented(buildErrorText(*record.buildError, style)) + "\n";
  }
  if (!record.setAside.empty()) {
    text += wrapped("The rest was graded without " + setAsideText(record) + ":");
  }
  for (const StepResult& step : record.steps) {
    text += stepLine(step, fittedTo(record, style)) + "\n";
  }
  text += detailsOf(record, style);
  text += bulletList("Repairs:", record.repairs) + bulletList("Notes:", record.notes) +
          bulletList("For the instructor:", record.instructorNotes);
  return text + fmt::format("\nScore: {}/{}{}{}\n", record.score, record.maxScore,
                            record.extraCredit > 0
                                ? fmt::format(", and {} for extra credit", record.extraCredit)
                                : "",
                            record.status == Status::DoesNotCompile ? " (does not compile)" : "");
}

}  // namespace fenkit
