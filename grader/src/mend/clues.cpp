#include "mend/clues.hpp"

#include <cctype>

#include "assignment/fitted_cases.hpp"
#include "assignment/todos.hpp"
#include "build/diagnostics.hpp"

namespace fenkit {
namespace {

constexpr size_t kTellingTextBytes = 5;
constexpr size_t kMaxClueCharacters = 8;

std::vector<const Failure*> requiredFailures(const Record& record) {
  std::vector<const Failure*> failures;
  for (const StepResult& step : record.steps) {
    for (const Failure& failure : step.failures) {
      if (!step.extraCredit && !step.notStarted) {
        failures.push_back(&failure);
      }
    }
  }
  return failures;
}

std::string alphabetOf(const Step& step) {
  std::set<char> alphabet;
  for (const CaseGroup& group : step.groups) {
    for (const std::string& value : group.invalid ? Strings{} : group.values) {
      alphabet.insert(value.begin(), value.end());
    }
  }
  return {alphabet.begin(), alphabet.end()};
}

std::set<std::string> expectedLinesOf(const Step& step, const Assignment& assignment) {
  std::set<std::string> lines;
  const FittedGroup* group = nullptr;
  for (const Case& test : fitCases(assignment, step.groups)) {
    if (std::exchange(group, test.group.get()) != test.group.get()) {
      for (const auto& [channel, text] : group->expected) {
        const Strings own = splitLines(test.expected(channel));
        lines.insert(own.begin(), own.end());
      }
    }
  }
  return lines;
}

// Does the step call for some of the assignment's [texts], of which the code has not even a piece?
bool lacksItsTexts(const Step& step, const Assignment& assignment, const Files& files) {
  static const Pattern marks(R"(\\n|\W)");
  const auto letters = [](std::string_view text) { return lowerCase(marks.replace(text, "")); };
  const std::set<std::string> lines = expectedLinesOf(step, assignment);
  std::string wanted;
  for (const auto& [name, text] : assignment.texts) {
    const auto hasIt = [&text = text](const std::string& line) { return contains(line, text); };
    wanted += std::ranges::any_of(lines, hasIt) ? letters(text) + " " : "";
  }
  for (const auto& [name, source] : files) {
    for (const Token& token : tokensOf(source)) {
      const std::string piece = token.isLiteral() ? letters(token.text) : "";
      if (piece.size() >= kTellingTextBytes && contains(wanted, piece)) {
        return false;
      }
    }
  }
  return !wanted.empty();
}

// The lines that threw or crashed, and those with a text that was or should have been printed.
LineDistances distancesFromFailures(const Record& record, const SourceFiles& files) {
  LineDistances distances;
  std::string differing;
  for (const Failure* failure : requiredFailures(record)) {
    distances.add(failure->place.file, failure->place.line, 0);
    if (const std::optional<Difference>& difference = failure->difference) {
      differing += (difference->expected.empty() ? "" : difference->expected[0]) + "\n" +
                   (difference->actual.empty() ? "" : difference->actual[0]) + "\n";
    }
  }
  for (const SourceFile& file : files) {
    for (const Literal& literal : file.literals) {
      const std::string text = replaceAll(literal.inside.of(file.text), "\\n", "");
      if (text.size() >= kTellingTextBytes && contains(differing, text)) {
        distances.add(file.name, file.lineAt(literal.whole.at), 0);
      }
    }
  }
  distances.spread(files);
  return distances;
}

LineDistances distancesFromError(const BuildError& error, const Clues& clues,
                                 const SourceFiles& files) {
  LineDistances distances = clues.distances;
  distances.add(error.place.file, error.place.line, 0);
  for (const SourceFile& file : files) {
    size_t previous = 0;
    for (size_t line = 1; line <= file.lineCount(); line++) {
      const std::set<std::string> words = wordsIn(file.line(line).of(file.code));
      if (!clues.blamedNames.empty() && words.contains(clues.blamedNames[0])) {
        distances.add(file.name, line, 2);
      }
      if (file.name == error.place.file && line == error.place.line) {
        // The compiler notices what is missing only when it meets what comes next.
        distances.add(file.name, previous, contains(error.message, "expected") ? 0 : 2);
        distances.addOrigins(file, words, 2);
      }
      previous = trim(file.line(line).of(file.code)).empty() ? previous : line;
    }
  }
  return distances;
}

}  // namespace

Strings unwrittenSteps(const Record& record, const Assignment& assignment, const Files& files) {
  Strings names;
  for (const StepResult& result : record.steps) {
    const Step& step = assignment.step(result.name);
    // Where not even a valid input passes, a slip elsewhere may hide what is written.
    const bool isHidden = step.scoring == Scoring::Field && result.casesPassed == 0;
    if (!step.extraCredit && result.score == 0 && !step.wholeRun &&
        (areItsTodosUntouched(step, assignment, files) ||
         (!isHidden && lacksItsTexts(step, assignment, files)))) {
      names.push_back(step.name);
    }
  }
  return names;
}

bool failsForPoints(const Step& step, const Record& record) {
  return !step.extraCredit && std::ranges::any_of(record.steps, [&](const StepResult& result) {
    return result.name == step.name && result.status == StepStatus::Failed && !result.notStarted;
  });
}

Clues cluesFromFailures(const Record& record, const Assignment& assignment,
                        const SourceFiles& files) {
  Clues clues;
  clues.distances = distancesFromFailures(record, files);
  std::set<std::string> rightLines;
  for (const Step& step : assignment.steps) {
    rightLines.merge(expectedLinesOf(step, assignment));
    if (step.scoring == Scoring::Field && failsForPoints(step, record)) {
      clues.alphabets.push_back(alphabetOf(step));
    }
  }
  std::string characters;
  // A separator may be what the code looks for, without being what a case is about.
  for (const Step& step : assignment.steps) {
    for (const char character :
         failsForPoints(step, record) && !step.wholeRun ? alphabetOf(step) : "") {
      characters.append(std::ispunct(static_cast<unsigned char>(character)) != 0 ? 1 : 0,
                        character);
    }
  }
  for (const Failure* failure : requiredFailures(record)) {
    characters += failure->input.substr(std::min(failure->markStart, failure->input.size()),
                                        std::min<size_t>(failure->markSize, 4));
    if (const std::optional<Difference>& difference = failure->difference) {
      const Strings& expected = difference->expected;
      for (size_t i = 0; i < std::min(expected.size(), difference->actual.size()); i++) {
        // A line that is right elsewhere was chosen wrongly, not typed wrongly.
        if (!rightLines.contains(difference->actual[i])) {
          addOnce(clues.misprints, {difference->actual[i], expected[i]});
        }
      }
      if (difference->channel != "answer" && !expected.empty()) {
        characters += expected[0].substr(std::min(difference->column, expected[0].size()), 1);
      }
    }
  }
  for (const char character : characters) {
    if (character >= ' ' && character <= '~' && clues.characters.size() < kMaxClueCharacters &&
        clues.characters.find(character) == std::string::npos) {
      clues.characters += character;
    }
  }
  return clues;
}

Clues cluesFromError(const BuildError& error, const Assignment& assignment,
                     const SourceFiles& files) {
  // Only among the few members of a class is the compiler's guess a good one.
  static const Pattern suggestion("^(?!.*no member named).*?\\K; did you mean.*");
  static const Pattern quoted(R"((?<![\w])['`](?:[^'(]*?[ :*&])?(\w+)(?:\[abi:\w+\])?['(])");
  Clues clues;
  clues.firstError = error.message;
  clues.given = assignment.given;
  size_t errors = 0;
  for (const Diagnostic& each : parseDiagnostics(error.fullText)) {
    errors += each.isError() ? 1U : 0U;
    if (each.kind != Diagnostic::Kind::Warning) {
      clues.blamedLines.emplace(each.file, each.line);
      clues.distances.add(each.file, each.line, errors < 2 ? 1 : LineDistances::kFar);
    }
    const bool names = each.isError() || each.message.starts_with("  in call to");
    const std::string text = names ? suggestion.replace(each.message, "") : "";
    for (const std::vector<Span>& name : quoted.findAll(text)) {
      addOnce(clues.blamedNames, name[1].of(text));
    }
  }
  clues.distances = distancesFromError(error, clues, files);
  return clues;
}

}  // namespace fenkit
