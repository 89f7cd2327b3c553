#include "mend/leads.hpp"

#include <cctype>
#include <set>

#include "assignment/fitted_cases.hpp"

namespace fenkit {
namespace {

constexpr size_t kTellingTextBytes = 5;
constexpr size_t kMaxClueCharacters = 8;

std::vector<const Failure*> visibleFailures(const Record& record) {
  std::vector<const Failure*> failures;
  for (const StepResult& step : record.steps) {
    for (const Failure& failure : step.failures) {
      if (!step.extraCredit && !failure.hidden) {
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

std::set<std::string> expectedLinesOf(const Assignment& assignment) {
  std::set<std::string> lines;
  for (const Step& step : assignment.steps) {
    const FittedGroup* group = nullptr;
    for (const Case& test : fitCases(assignment, step.groups)) {
      if (std::exchange(group, test.group.get()) != test.group.get()) {
        for (const auto& [channel, text] : group->expected) {
          const Strings own = splitLines(test.expected(channel));
          lines.insert(own.begin(), own.end());
        }
      }
    }
  }
  return lines;
}

Strings wordsIn(const std::string& code) {
  static const Pattern word(R"(\b[A-Za-z_]\w*)");
  Strings words;
  for (const std::vector<Span>& match : word.findAll(code)) {
    addOnce(words, match[0].of(code));
  }
  return words;
}

// The innermost branch or loop around `offset`, or else `outer`.
const Statement* guardOf(const Statement& statement, size_t offset, const Statement* outer) {
  for (const Statement& part : statement.parts) {
    if (part.span.at <= offset && offset < part.span.end()) {
      return guardOf(part, offset, statement.kind == Statement::Kind::Block ? outer : &statement);
    }
  }
  return outer;
}

void addSpan(Leads& leads, const SourceFile& file, Span span, int distance) {
  for (size_t line = file.lineAt(span.at); line <= file.lineAt(span.end()); line++) {
    leads.add(file.name, line, distance);
  }
}

void addGuard(Leads& leads, const SourceFile& file, size_t line, int distance) {
  const size_t start = file.code.find_first_not_of(' ', file.line(line).at);
  for (const Function& function : file.outline.functions) {
    if (const Statement* guard = guardOf(function.body, start, nullptr)) {
      const size_t end = guard->parts[0].span.at;
      addSpan(leads, file, {guard->span.at, end - 1 - guard->span.at}, distance);
    }
  }
}

void addOrigins(Leads& leads, const SourceFile& file, const Strings& names, int distance) {
  static const Pattern assigned(R"((?:\b(\w+)(?:\[[^\]]*\])? *[-+]?=(?!=)|>> *(\w+)))");
  for (const std::vector<Span>& match : assigned.findAll(file.code)) {
    if (hasItem(names, match[1].of(file.code) + match[2].of(file.code))) {
      leads.add(file.name, file.lineAt(match[0].at), distance);
    }
  }
  for (const Variable& declaration : file.variables) {
    if (!hasItem(names, declaration.name)) {
      continue;
    }
    leads.add(file.name, file.lineAt(declaration.at), distance);
    for (const Function& function : file.outline.functions) {
      if (!declaration.function && function.head.at <= declaration.at &&
          declaration.at < function.head.end()) {
        addSpan(leads, file, function.body.span, distance);
      }
    }
  }
}

}  // namespace

void Leads::add(const std::string& file, size_t line, int distance) {
  distances_[{file, line}] = std::min(distance, distanceOf(file, line));
}

int Leads::distanceOf(const std::string& file, size_t line) const {
  const auto known = distances_.find({file, line});
  return known == distances_.end() ? kFar : known->second;
}

int Leads::rankOf(const Change& change) const {
  const int distance = distanceOf(change.file, change.line);
  return change.cost == 0 ? 0 : change.cost + (change.anywhere ? std::min(distance, 1) : distance);
}

void Leads::spread(const SourceFiles& files) {
  for (int distance = 0; distance + 1 < kFar; distance++) {
    std::string code;
    for (const SourceFile& file : files) {
      for (size_t line = 1; line <= file.lineCount(); line++) {
        if (distanceOf(file.name, line) == distance) {
          addGuard(*this, file, line, distance);
        }
      }
      for (size_t line = 1; line <= file.lineCount(); line++) {
        code += distanceOf(file.name, line) == distance ? file.line(line).of(file.code) + "\n" : "";
      }
    }
    for (const SourceFile& file : files) {
      addOrigins(*this, file, wordsIn(code), distance + 1);
    }
  }
}

Leads leadsFromFailures(const Record& record, const SourceFiles& files) {
  Leads leads;
  std::string differing;
  for (const Failure* failure : visibleFailures(record)) {
    leads.add(failure->place.file, failure->place.line, 0);
    if (const std::optional<Difference>& difference = failure->difference) {
      differing += (difference->expected.empty() ? "" : difference->expected[0]) + "\n" +
                   (difference->actual.empty() ? "" : difference->actual[0]) + "\n";
    }
  }
  for (const SourceFile& file : files) {
    for (const Literal& literal : file.literals) {
      const std::string text = replaceAll(literal.inside.of(file.text), "\\n", "");
      if (text.size() >= kTellingTextBytes && contains(differing, text)) {
        leads.add(file.name, file.lineAt(literal.whole.at), 0);
      }
    }
  }
  leads.spread(files);
  return leads;
}

Leads leadsFromError(const BuildError& error, const Clues& clues, const SourceFiles& files) {
  static const Pattern mention(R"((?m)^(?:\./)?([^\s:]+):(\d{1,9}):)");
  static const Pattern secondError(R"((?s)\A.*?error: .*?(?=\n[^\n]*error: |\z))");
  Leads leads;
  leads.add(error.place.file, error.place.line, 0);
  const std::string first = secondError.search(error.fullText).value_or(Strings(1))[0];
  for (const std::vector<Span>& match : mention.findAll(first)) {
    leads.add(match[1].of(first), std::stoul(match[2].of(first)), 1);
  }
  for (const SourceFile& file : files) {
    size_t previous = 0;
    for (size_t line = 1; line <= file.lineCount(); line++) {
      const Strings words = wordsIn(file.line(line).of(file.code));
      if (!clues.blamedNames.empty() && hasItem(words, clues.blamedNames[0])) {
        leads.add(file.name, line, 2);
      }
      if (file.name == error.place.file && line == error.place.line) {
        // The compiler notices what is missing only when it meets what comes next.
        leads.add(file.name, previous, contains(error.message, "expected") ? 0 : 2);
        addOrigins(leads, file, words, 2);
      }
      previous = trim(file.line(line).of(file.code)).empty() ? previous : line;
    }
  }
  return leads;
}

bool failsForPoints(const Step& step, const Record& record) {
  return !step.extraCredit &&
         std::any_of(record.steps.begin(), record.steps.end(), [&](const StepResult& result) {
           return result.name == step.name && result.status == StepStatus::Failed;
         });
}

Clues cluesFromFailures(const Record& record, const Assignment& assignment) {
  Clues clues;
  for (const Step& step : assignment.steps) {
    if (step.scoring == Scoring::Field && failsForPoints(step, record)) {
      clues.alphabets.push_back(alphabetOf(step));
    }
  }
  const std::set<std::string> rightLines = expectedLinesOf(assignment);
  std::string characters;
  for (const Failure* failure : visibleFailures(record)) {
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
  // A separator may be what the code looks for, without being what a case is about.
  for (const Step& step : assignment.steps) {
    for (const char character :
         failsForPoints(step, record) && !step.wholeRun ? alphabetOf(step) : "") {
      characters.append(std::ispunct(static_cast<unsigned char>(character)) != 0 ? 1 : 0,
                        character);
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

Clues cluesFromError(const BuildError& error, const Assignment& assignment) {
  static const Pattern report(
      R"((?m)(?:error: |undefined reference to |multiple definition of )(.*?)(?:; did you mean.*)?$)");
  static const Pattern quoted(R"((?<![\w])['`](?:[^'(]*?[ :*&])?(\w+)(?:\[abi:\w+\])?['(])");
  Clues clues;
  clues.firstError = error.message;
  clues.given = assignment.given;
  for (const std::vector<Span>& message : report.findAll(error.fullText)) {
    const std::string text = message[1].of(error.fullText);
    for (const std::vector<Span>& name : quoted.findAll(text)) {
      addOnce(clues.blamedNames, name[1].of(text));
    }
  }
  return clues;
}

}  // namespace fenkit
