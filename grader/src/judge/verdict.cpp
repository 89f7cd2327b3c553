#include "judge/verdict.hpp"

#include <fmt/format.h>

#include "sandbox/launch.hpp"

namespace fenkit {
namespace {

constexpr size_t kKeptFailures = 3;

std::string crashInWords(const std::string& detail) {
  static const std::vector<std::pair<Pattern, const char*>> kinds = {
      {Pattern("use-after|double-free"), "it used memory of an object that no longer exists"},
      {Pattern("stack-overflow"), "it ran out of stack, as endless recursion does"},
      {Pattern(
           "buffer-(over|under)flow|out of bounds|insufficient space|Assertion '.*(size|empty)"),
       "it went past the end of a string or an array"},
      {Pattern("division by zero|FPE"), "it divided by zero"},
      {Pattern("null pointer"), "it used a null pointer"},
      {Pattern("SEGV|BUS"), "a segmentation fault, from memory that is not its own"},
      {Pattern("value-returning"), "a function ended without returning its value"},
      {Pattern("integer overflow"), "a number grew too large for its type"},
      {Pattern("not a valid value"), "it used a variable that was never given a value"},
      {Pattern("ABRT|Assertion|without an active"),
       "it stopped itself, as abort() or assert() does"},
  };
  for (const auto& [pattern, words] : kinds) {
    if (pattern.foundIn(detail)) {
      return fmt::format("It crashed: {} ({}).", words, detail);
    }
  }
  return "It crashed: " + detail + ".";
}

Failure failureOf(const Verdict& verdict, const Assignment& assignment) {
  const Case& test = *verdict.test;
  const std::string& shown = assignment.calls.at(test.call).shown;
  Failure failure;
  failure.rule = test.rule;
  failure.input = shown;
  for (size_t i = test.inputs.size(); i-- > 0;) {
    failure.input = replaceAll(failure.input, fmt::format("{{{}}}", i), test.inputs[i]);
  }
  if (test.markSize > 0 && contains(shown, "{0}")) {
    failure.markStart = shown.find("{0}") + test.markStart;
    failure.markSize = test.markSize;
  }
  failure.hidden = test.hidden;
  failure.mistake = verdict.mistake.name;
  if (verdict.mismatch) {
    failure.difference = describe(*verdict.mismatch);
    // Where only the last lines are judged, they still go by their numbers in the whole output.
    const int judged = assignment.calls.at(test.call).lines;
    if (judged < 0 && verdict.mismatch->channel == Channel::Stdout) {
      failure.difference->line += static_cast<size_t>(
          std::max<ptrdiff_t>(std::ssize(splitLines(verdict.outcome.out)) + judged, 0));
    }
  } else {
    failure.problem = problemWith(verdict.outcome, assignment.limits);
  }
  return failure;
}

}  // namespace

Verdict judgeCase(const Case& test, const Assignment& assignment, Outcome outcome, bool strict) {
  Verdict verdict{&test, std::move(outcome), std::nullopt, {}};
  if (verdict.outcome.finished()) {
    verdict.mismatch = findMismatch(test, assignment.calls.at(test.call), verdict.outcome, strict);
  }
  return verdict;
}

int scoreOf(const Step& step, const std::vector<Verdict>& verdicts) {
  int64_t passed[2] = {0, 0};
  int64_t total[2] = {0, 0};
  for (const Verdict& verdict : verdicts) {
    const size_t kind = step.scoring == Scoring::Field && verdict.test->invalid ? 1 : 0;
    passed[kind] += verdict.passed() ? 1 : 0;
    total[kind]++;
  }
  if (step.scoring != Scoring::Field) {
    passed[1] = total[1] = 1;
  }
  return static_cast<int>(step.points * passed[0] * passed[1] /
                          std::max<int64_t>(total[0] * total[1], 1));
}

StepResult skippedStep(const Step& step, const std::string& summary) {
  StepResult result;
  result.name = step.name;
  result.maxScore = step.points;
  result.extraCredit = step.extraCredit;
  result.summary = summary;
  return result;
}

StepResult summariseStep(const Step& step, const std::vector<Verdict>& verdicts,
                         const Assignment& assignment,
                         const std::function<Place(const Strings& stack)>& placeOf) {
  StepResult result = skippedStep(step);
  result.score = scoreOf(step, verdicts);
  result.casesTotal = verdicts.size();
  size_t skipped = 0;
  Strings kinds;
  Strings names;
  for (const Verdict& verdict : verdicts) {
    result.casesPassed += verdict.passed() ? 1U : 0U;
    skipped += verdict.ran() ? 0U : 1U;
    if (verdict.passed() || !verdict.ran()) {
      continue;
    }
    const Mistake& mistake = verdict.mistake;
    if (!mistake.name.empty() && !hasItem(names, mistake.name)) {
      names.push_back(mistake.name);
      result.mistakes.push_back(mistake);
    }
    const std::string kind = mistake.name.empty() ? verdict.test->tag : mistake.name;
    if (!hasItem(kinds, kind) && kinds.size() < kKeptFailures) {
      kinds.push_back(kind);
      result.failures.push_back(failureOf(verdict, assignment));
      result.failures.back().place = placeOf(verdict.outcome.stack);
    }
  }
  result.status = result.casesPassed == result.casesTotal ? StepStatus::Passed : StepStatus::Failed;
  if (skipped > 0) {
    result.summary = fmt::format("A case passed a limit, so the {} after it did not run.",
                                 skipped == 1 ? "one" : std::to_string(skipped));
  }
  return result;
}

std::string problemWith(const Outcome& outcome, const CaseLimits& limits) {
  switch (outcome.ending) {
    case Ending::Exception:
      return "An exception was thrown, and nothing caught it: " + outcome.detail;
    case Ending::Crash:
      return crashInWords(outcome.detail);
    case Ending::Exit:
      return "It called exit(" + outcome.detail + ") in the middle of the case.";
    case Ending::Timeout:
      return outcome.detail == "step"
                 ? fmt::format("It timed out: the step took over {:g} s in all.",
                               limits.stepSeconds)
                 : fmt::format("It timed out: it was still running after {:g} s of CPU time.",
                               limits.caseSeconds);
    case Ending::Stalled:
      if (outcome.detail.empty()) {
        return fmt::format(
            "It timed out: it, or a process that it started, slept or waited for over {:g} s.",
            limits.caseSeconds);
      }
      [[fallthrough]];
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
