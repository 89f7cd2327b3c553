#include "judge/step_result.hpp"

#include <fmt/format.h>

#include "judge/build_errors.hpp"
#include "sandbox/launch.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kKeptFailures = 3;
constexpr size_t kShownTestLines = 12;

// The sanitizers' and the library's own terms mean nothing to a student. Their numbers do.
std::string inWords(const std::string& detail) {
  static const std::vector<std::pair<Pattern, const char*>> kinds = {
      {Pattern("^(.*`.*`) has no value yet(.*)"), "it read $1, which has no value yet$2"},
      {Pattern("double-free"), "it freed the same memory twice"},
      {Pattern("attempting free|bad-free"), "it freed memory that did not come from new or malloc"},
      {Pattern("use-after-free"), "it used memory that was already freed"},
      {Pattern("use-after"),
       "it used something that was gone, since its block or function had ended"},
      {Pattern("stack-overflow"), "its calls went too deep, as in endless recursion"},
      {Pattern(R"(index (\S+) out of bounds for type '[^\[]*\[(\d+))"),
       "it used index $1 of an array of $2"},
      {Pattern(R"(\(which is (\d+)\) >=? this->size\(\) \(which is (\d+)\))"),
       "it used index $1 of a string or a vector of size $2"},
      {Pattern("Assertion '.*empty"), "it took an item from a string or a container that is empty"},
      {Pattern("buffer-(over|under)flow|out of bounds|insufficient space|Assertion '.*size"),
       "it went outside a string, a vector or an array"},
      {Pattern("division by zero|FPE"), "it divided by zero"},
      {Pattern("basic_string.*null"), "it made a string from a null pointer"},
      {Pattern("null pointer"), "it used a null pointer"},
      {Pattern("SEGV|BUS|misaligned|unknown-crash"),
       "it used memory that is not its own (a segmentation fault)"},
      {Pattern("value-returning"), "a function ended without returning its value"},
      {Pattern("integer overflow: (.*) cannot be .* type (.*)"),
       "$1 does not fit into the type $2"},
      {Pattern("^std::invalid_argument: (sto\\w+)$"), "$1 was given text that is not a number"},
      {Pattern("^std::out_of_range: (sto\\w+)$"), "$1 was given a number that is too large"},
      {Pattern("^std::length_error: (basic_string|vector|cannot create)"),
       "it asked for a string or a vector that is far too large"},
      {Pattern("Assertion `(.*)' failed"), "assert($1) failed"},
      {Pattern("ABRT|without an active"), "it stopped itself, as abort() does"},
  };
  for (const auto& [pattern, words] : kinds) {
    if (const std::optional<Strings> found = pattern.search(detail)) {
      return pattern.replace(found->front(), words);
    }
  }
  return "";
}

std::string crashInWords(const std::string& detail) {
  const std::string words = inWords(detail);
  return "It crashed: " + (words.empty() ? detail : words) + ".";
}

// A message of the student's own stays as it is.
std::string exceptionInWords(const std::string& detail) {
  static const Pattern ofLibrary(
      R"(^(std::\w+): (basic_string|vector|array|cannot create|sto\w+$))");
  const std::optional<Strings> type = ofLibrary.search(detail);
  const std::string words = type ? inWords(detail) : "";
  return words.empty() ? withPlainTypeNames(detail) : fmt::format("{}, as {}.", (*type)[1], words);
}

std::string firstLinesOf(Strings lines) {
  lines.resize(std::min(lines.size(), kShownTestLines));
  for (std::string& line : lines) {
    line.resize(characterStart(line, 200));
  }
  return trim(join(lines, "\n"));
}

Failure failureOf(const Verdict& verdict, const CaseLimits& limits, bool strict) {
  const Case& test = verdict.test;
  const std::string& shown = test.call().shown;
  const Strings inputs = test.inputs();
  Failure failure;
  if (test.kind().hidden && test.call().kind != Call::Kind::Described) {
    failure.input = inputs[0];  // An instructor's own test is the same next term, so that is all.
    failure.hidden = true;
    return failure;
  }
  failure.rule = test.kind().rule;
  failure.call = test.call().name;
  failure.inputs = inputs;
  for (size_t at = 0; at < shown.size(); at++) {
    const auto index = static_cast<size_t>(shown[at] == '{' ? shown[at + 1] - '0' : -1);
    if (index >= inputs.size() || shown.compare(at + 2, 1, "}") != 0) {
      failure.input += shown[at];
      continue;
    }
    if (index == 0 && test.valueOffset() && !test.value->empty()) {
      failure.markStart = failure.input.size() + *test.valueOffset();
      failure.markSize = test.value->size();
    }
    failure.input += inputs[index];
    at += 2;
  }
  failure.hidden = test.kind().hidden;
  failure.onlyAfterOthers = verdict.onlyAfterOthers;
  const bool showsCause = !verdict.mistake.place.file.empty() &&
                          (verdict.outcome.finished() || verdict.place.file.empty());
  failure.place = showsCause ? verdict.mistake.place : verdict.place;
  failure.mistake = verdict.mistake.name;
  if (!verdict.mismatch) {
    failure.problem = problemWith(verdict.outcome, limits);
  } else if (test.call().kind == Call::Kind::GoogleTest) {
    static const Pattern characterCode(R"((?m)(?<=') \(\d+(, 0x\w+)?\)$)");
    failure.problem = firstLinesOf(
        splitLines(characterCode.replace(withPlainTypeNames(verdict.outcome.answer), "")));
  } else if (verdict.mismatch->channel == Channel::Stdout && test.call().lines != 0) {
    failure.difference =
        describePart(verdict.mismatch->expected,
                     forgiven(verdict.outcome.out, Channel::Stdout, strict), test.call().lines);
  } else {
    failure.difference = describe(*verdict.mismatch);
  }
  return failure;
}

Failure failureOfOwnTest(const Verdict& verdict, const CaseLimits& limits) {
  Strings lines = splitLines(verdict.outcome.out);
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with('[') || line.starts_with("Note: Google") || trim(line).empty() ||
           line.ends_with("FAILED TEST");
  });
  Failure failure;
  failure.input = verdict.test.kind().tag;
  failure.rule = "Your own test fails on your own code. One of the two is wrong.";
  failure.problem =
      verdict.outcome.finished() ? firstLinesOf(lines) : problemWith(verdict.outcome, limits);
  return failure;
}

}  // namespace

StepResult skippedStep(const Step& step, const std::string& summary) {
  StepResult result;
  result.name = step.name;
  result.maxScore = step.points;
  result.extraCredit = step.extraCredit;
  result.summary = summary;
  return result;
}

StepResult unbuiltStep(const Step& step, const BuildError& error) {
  StepResult result = skippedStep(step);
  result.status = StepStatus::Failed;
  result.buildError = error;
  if (!error.mistake.name.empty()) {
    result.mistakes = {error.mistake};
  }
  return result;
}

StepResult summariseStep(const ScoredStep& scored, const Rules& rules) {
  StepResult result = skippedStep(*scored.step);
  result.score = scored.points.score;
  result.casesTotal = scored.verdicts.size();
  size_t skipped = 0;
  Strings kinds;
  for (const Verdict& verdict : scored.verdicts) {
    result.casesPassed += verdict.passed() ? 1U : 0U;
    skipped += verdict.ran() ? 0U : 1U;
    if (verdict.passed() || !verdict.ran()) {
      continue;
    }
    const bool isSecret = verdict.test.kind().hidden && scored.step->runsEachCaseApart;
    const Mistake mistake = isSecret ? Mistake() : verdict.mistake;
    const std::string& kind = mistake.name.empty() ? verdict.test.kind().tag : mistake.name;
    if (hasItem(kinds, kind)) {
      continue;
    }
    kinds.push_back(kind);
    if (!mistake.name.empty()) {
      result.mistakes.push_back(mistake);
    }
    if (result.failures.size() < kKeptFailures) {
      result.failures.push_back(failureOf(verdict, rules.limits, rules.strict));
    }
  }
  result.status = result.casesPassed == result.casesTotal ? StepStatus::Passed : StepStatus::Failed;
  result.working = result.status == StepStatus::Failed ? scored.points.working : "";
  Strings sentences;
  if (skipped > 0) {
    sentences.push_back(fmt::format("After a limit or repeated crashes, {} did not run.",
                                    countOf(skipped, "case")));
  }
  if (scored.outOfReach > 0) {
    sentences.push_back(fmt::format("Not counted: {} that another step's fault puts out of reach.",
                                    countOf(scored.outOfReach, "case")));
  }
  result.summary = join(sentences, " ");
  return result;
}

StepResult summariseOwnTests(const ScoredStep& scored, const Rules& rules) {
  StepResult result = skippedStep(*scored.step);
  result.casesTotal = scored.verdicts.size();
  Strings missed;
  for (const Verdict& verdict : scored.verdicts) {
    if (verdict.passed()) {
      result.casesPassed++;
      continue;
    }
    addOnce(missed, verdict.test.kind().tag);
    if (!rules.withSolutions && result.failures.empty()) {
      result.failures.push_back(failureOfOwnTest(verdict, limitsForOwnTests(rules.limits)));
    }
  }
  const bool passes = missed.empty() && (rules.withSolutions || result.casesTotal > 0);
  result.status = passes ? StepStatus::Passed : StepStatus::Failed;
  if (rules.withSolutions) {
    result.score = scored.points.score;
    result.summary = fmt::format("Your tests expose {} of {}.", result.casesPassed,
                                 countOf(result.casesTotal, "faulty solution"));
    result.summary += passes ? "" : " They miss mistakes in " + joinWithAnd(missed) + ".";
  } else {
    result.summary =
        fmt::format("Your code passes {} of your {}. Their points come when your work is graded.",
                    result.casesPassed, countOf(result.casesTotal, "test"));
  }
  result.summary += scored.remark;
  return result;
}

CaseLimits limitsForOwnTests(CaseLimits limits) {
  limits.caseSeconds *= 5;
  return limits;
}

std::string problemWith(const Outcome& outcome, const CaseLimits& limits) {
  switch (outcome.ending) {
    case Ending::Exception:
      return "An exception was thrown, and nothing caught it: " + exceptionInWords(outcome.detail);
    case Ending::Crash:
      return crashInWords(outcome.detail);
    case Ending::Exit:
      return "It called exit(" + outcome.detail + ") in the middle of the case.";
    case Ending::Leak:
      return "It leaks memory: it allocates something, and never frees it.";
    case Ending::NotBuilt:
      return "This does not compile with your code: " +
             explainBuildError(outcome.detail, {}, {}, {}).message;
    case Ending::Timeout:
      return fmt::format("It timed out: it was still running after {:g} s.", limits.caseSeconds);
    case Ending::StepTimeout:
      return fmt::format("It timed out: the step took over {:g} s in all.", limits.stepSeconds);
    case Ending::Stalled:
      return fmt::format(
          "It timed out: it, or a process that it started, slept or waited for over {:g} s.",
          limits.caseSeconds);
    case Ending::NotStarted:
      return "The program does not start. Is a global array far too large?";
    case Ending::ReadsForever:
    case Ending::ReadsInput:
      return "It waits for input from the keyboard (stdin), and there is none in this case.";
    case Ending::Flood:
      return fmt::format("It wrote too much output: over {} KB.", limits.outputKilobytes);
    case Ending::Memory:
      return fmt::format("It used too much memory: over {} MB.", limits.memoryMegabytes);
    case Ending::Processes:
      return fmt::format("It started too many processes or threads: over {}.", kMaxThreads);
    default:
      return "";
  }
}

}  // namespace fenkit
