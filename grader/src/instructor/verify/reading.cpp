#include "instructor/verify/reading.hpp"

#include <fmt/format.h>

#include <set>

#include "assignment/fitted_cases.hpp"
#include "instructor/authoring/assignment_page.hpp"
#include "instructor/authoring/spelling.hpp"
#include "instructor/export/packages.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

std::vector<Strings> everyMatch(const Pattern& pattern, std::string_view text) {
  std::vector<Strings> matches;
  while (std::optional<Strings> match = pattern.search(text)) {
    text.remove_prefix(text.find(match->front()) + match->front().size());
    matches.push_back(std::move(*match));
  }
  return matches;
}

struct ReadLine {
  std::string file;
  size_t number;
  std::string text;
  bool isCodeBlock;

  std::string fault(const std::string& what) const {
    return fmt::format("{}:{} {}", file, number, what);
  }
};

bool isStub(const std::string& file) {
  return file.starts_with("grader/assignment/stubs/");
}

// The pages, the stubs, the hints and the cases' rules.
std::vector<ReadLine> linesThatStudentsRead(const Assignment& assignment) {
  std::vector<ReadLine> lines;
  for (const auto& [file, bytes] : publicFiles(assignment)) {
    const bool isCases = file.starts_with("grader/assignment/cases/");
    if (!file.ends_with(".md") && !isStub(file) && !isCases && !file.ends_with("/hints.toml")) {
      continue;
    }
    bool inBlock = false;
    size_t number = 0;
    for (const std::string& line : splitLines(plainText(bytes))) {
      number++;
      inBlock = inBlock != (file.ends_with(".md") && line.starts_with("```"));
      if (!isCases || line.starts_with("rule")) {
        lines.push_back({file, number, line, inBlock});
      }
    }
  }
  return lines;
}

// What a line puts in quotes or backticks, and a line of a code block as a whole.
Strings quotesIn(const ReadLine& line) {
  static const Pattern span(R"((`+)(.*?[^`])\1(?!`))");
  static const Pattern string(R"re("((?:\\.|[^"\\])*)")re");
  static const Pattern escape(R"(\\(["\\?]))");
  static const Pattern tomlQuotes(R"re(^\s*(\w+\s*=\s*)?["']+|["']+,?\s*$)re");
  const bool isToml = line.file.ends_with(".toml");
  const std::string text =
      isToml ? escape.replace(tomlQuotes.replace(line.text, ""), "$1") : line.text;
  Strings quotes;
  if (line.isCodeBlock && !contains(text, "\"")) {
    return {trim(text)};
  }
  for (const Strings& match : everyMatch(span, isStub(line.file) || line.isCodeBlock ? "" : text)) {
    quotes.push_back(trim(text.starts_with('|') ? replaceAll(match[2], "\\|", "|") : match[2]));
  }
  const bool isCpp = isStub(line.file);
  for (const Strings& match : everyMatch(string, isCpp ? text : span.replace(text, ""))) {
    quotes.push_back(trim(isCpp ? escape.replace(match[1], "$1") : match[1]));
  }
  return quotes;
}

bool sharesMostWords(const std::string& quote, const std::string& text) {
  static const Pattern word(R"([\w\x80-\xff]+)");
  const std::vector<Strings> ours = everyMatch(word, lowerCase(quote));
  const std::vector<Strings> theirs = everyMatch(word, lowerCase(text));
  const auto shared = static_cast<size_t>(std::ranges::count_if(ours, [&](const auto& each) {
    return std::find(theirs.begin(), theirs.end(), each) != theirs.end();
  }));
  return shared >= 2 && 3 * shared >= 2 * std::max(ours.size(), theirs.size());
}

// The named texts, and the message of each refusal, should a step spell one out.
std::set<std::string> gradedTexts(const Assignment& assignment) {
  static const Pattern message(R"re(^\w+ "(.+)"$)re");
  std::set<std::string> texts;
  for (const auto& [name, text] : assignment.texts) {
    texts.insert(text);
  }
  for (const Step& step : assignment.steps) {
    if (const std::optional<Strings> match = message.search(step.refusal)) {
      texts.insert((*match)[1]);
    }
  }
  return texts;
}

std::set<std::string> linesOfCases(const Assignment& assignment) {
  std::set<std::string> lines;
  for (const Step& step : assignment.steps) {
    for (const Case& each : fitCases(assignment, step.groups)) {
      Strings parts = each.inputs();
      for (const Channel channel : each.call().judged) {
        append(parts, splitLines(each.expected(channel)));
      }
      for (const std::string& part : parts) {
        lines.insert(trim(part));
      }
    }
  }
  return lines;
}

std::string pageOf(const Assignment& assignment) {
  return plainText(tryReadFile(assignment.home / kAssignmentPage).value_or(""));
}

Strings faultsInRows(const Assignment& assignment, const std::string& page) {
  Strings faults;
  const std::vector<StepRow> rows = stepRows(page);
  for (const StepRow& row : rows) {
    const ReadLine line{kAssignmentPage, row.line, "", false};
    const auto step = std::ranges::find_if(assignment.steps,
                                           [&](const Step& each) { return each.name == row.step; });
    if (step == assignment.steps.end()) {
      faults.push_back(line.fault("lists the step " + row.step + ", which is not graded."));
      continue;
    }
    if (contains(lowerCase(row.heading), "extra credit") != step->extraCredit) {
      faults.push_back(line.fault(fmt::format("has {} {} a heading \"Extra credit\", but it is {}.",
                                              row.step, step->extraCredit ? "outside" : "under",
                                              step->extraCredit ? "extra credit" : "required")));
    }
    if (row.points && *row.points != std::to_string(step->points)) {
      faults.push_back(line.fault(fmt::format(
          "gives {} {} points, but it has {}. Take that column out: the handout gets its own.",
          row.step, *row.points, step->points)));
    }
  }
  for (const Step& step : assignment.steps) {
    const bool hasRow =
        std::ranges::any_of(rows, [&](const StepRow& row) { return row.step == step.name; });
    if (rows.empty() ? !contains(page, step.name) : !hasRow) {
      faults.push_back(fmt::format("{} does not list the step {}.", kAssignmentPage, step.name));
    }
  }
  return faults;
}

// Only where the line is about what a case may use.
Strings faultsInLimits(const ReadLine& line, const CaseLimits& limits) {
  static const Pattern isAboutLimits(R"((?i)\b(case|step)\b.*\b(may|limit))");
  static const Pattern amount(R"((\d+(?:\.\d+)?) (second|MB|KB))");
  const auto kilobytes = static_cast<double>(limits.outputKilobytes);
  const std::map<std::string, std::set<double>> inForce = {
      {"second", {limits.caseSeconds, limits.stepSeconds}},
      {"MB", {static_cast<double>(limits.memoryMegabytes), kilobytes / 1024}},
      {"KB", {kilobytes}}};
  Strings faults;
  for (const Strings& match :
       everyMatch(amount, isAboutLimits.foundIn(line.text) ? line.text : "")) {
    if (!inForce.at(match[2]).contains(std::strtod(match[1].c_str(), nullptr))) {
      faults.push_back(line.fault("says " + match[0] + ", which is not among the [limits]."));
    }
  }
  return faults;
}

}  // namespace

Strings faultsInTexts(const Assignment& assignment) {
  static const Pattern sentence(R"(^[A-Z].* .*\w[.!?:]$)");
  const std::set<std::string> texts = gradedTexts(assignment);
  std::set<std::string> known = linesOfCases(assignment);
  Strings faults;
  const std::string page = pageOf(assignment);
  for (const std::string& text : texts) {
    known.insert(trim(text));
    if (rewritten(kAssignmentPage, page, {{trim(text), "?"}}).changes == 0) {
      faults.push_back(fmt::format("{} never states \"{}\".", kAssignmentPage, text));
    }
  }
  for (const ReadLine& line : linesThatStudentsRead(assignment)) {
    // A line of an example may hold a text with quotes of its own, or go on after it.
    const bool showsText = line.isCodeBlock && std::ranges::any_of(texts, [&](const auto& text) {
                             return contains(line.text, '"' + text + '"') ||
                                    trim(line.text) == text ||
                                    (text.ends_with(' ') && line.text.starts_with(text));
                           });
    const bool setsTheTask =
        line.file == kAssignmentPage || (isStub(line.file) && contains(line.text, "//"));
    for (const std::string& quote : showsText ? Strings{} : quotesIn(line)) {
      const auto like = std::ranges::find_if(
          texts, [&](const std::string& text) { return sharesMostWords(quote, text); });
      const bool looksGraded =
          like != texts.end() || (setsTheTask && !texts.empty() && sentence.foundIn(quote));
      if (looksGraded && !known.contains(quote)) {
        faults.push_back(line.fault(fmt::format("has \"{}\", which is not a graded text.", quote)));
      }
    }
  }
  return faults;
}

Strings faultsInSteps(const Assignment& assignment) {
  static const Pattern points(
      R"((?i)\b([1-9]\d*|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty) points?\b)");
  static const Pattern todo(R"((?i)TODO\(([^)]*)\):?\s*(extra credit)?)");
  const std::string page = pageOf(assignment);
  if (page.empty()) {
    return {fmt::format("There is no {}, which sets the task.", kAssignmentPage)};
  }
  Strings faults = faultsInRows(assignment, page);
  for (const ReadLine& line : linesThatStudentsRead(assignment)) {
    if (const auto match = points.search(line.text)) {
      faults.push_back(
          line.fault("says \"" + (*match)[0] + "\". Points are set in assignment.toml alone."));
    }
    if (line.file == kAssignmentPage) {
      append(faults, faultsInLimits(line, assignment.limits));
    }
    if (const auto match = isStub(line.file) ? todo.search(line.text) : std::nullopt) {
      const auto step = std::ranges::find_if(
          assignment.steps, [&](const Step& each) { return each.name == (*match)[1]; });
      if (step == assignment.steps.end()) {
        faults.push_back(line.fault("has a TODO for " + (*match)[1] + ", which is not graded."));
      } else if (!(*match)[2].empty() && !step->extraCredit) {
        faults.push_back(line.fault("calls " + step->name + " extra credit, but it is required."));
      }
    }
  }
  return faults;
}

Strings pagesThatAreLacking(const Files& files, const Files& handout) {
  static const Pattern page(R"((?<![\w/.:*"-])(?:[\w-]+/)*[\w-]+\.md\b)");
  Strings faults;
  for (const auto& [file, text] : files) {
    for (const Strings& match : everyMatch(page, text)) {
      const std::string beside = (fs::path(file).parent_path() / match[0]).string();
      if (!handout.contains(match[0]) && !handout.contains(beside) &&
          !handout.contains("docs/" + match[0])) {
        addOnce(faults, fmt::format("{} names {}, which is not in the handout.", file, match[0]));
      }
    }
  }
  return faults;
}

}  // namespace fenkit
