#include "judge/diagnose.hpp"

namespace fenkit {
namespace {

// Rules look at no more than this of a text, which bounds their cost on a flood of output.
constexpr size_t kExaminedBytes = 4000;

bool fits(const std::optional<Pattern>& pattern, std::string_view text) {
  return !pattern || pattern->foundIn(text.substr(0, kExaminedBytes));
}

std::string reduced(const MistakeRule& rule, std::string text) {
  for (const auto& [pattern, replacement] : rule.rewrites) {
    text = pattern.replace(text, replacement);
  }
  if (hasItem(rule.ignored, "case")) {
    text = lowerCase(text);
  }
  Strings lines = split(text, '\n');
  if (hasItem(rule.ignored, "character-order")) {
    for (std::string& line : lines) {
      std::sort(line.begin(), line.end());
    }
  }
  if (hasItem(rule.ignored, "line-order")) {
    std::sort(lines.begin(), lines.end());
  }
  return join(lines, "\n");
}

// The same in any step if the cause is the same. Empty for output, which is each step's own.
std::string symptomOf(const Verdict& verdict) {
  if (!verdict.outcome.finished()) {
    const Strings& stack = verdict.outcome.stack;
    return nameOf(verdict.outcome.ending) + verdict.outcome.detail +
           (stack.empty() ? "" : stack.front());
  }
  return verdict.mismatch->channel == Channel::Answer
             ? verdict.mismatch->expected + "\n" + verdict.mismatch->actual
             : "";
}

bool isUnexplained(const Verdict& verdict) {
  return verdict.ran() && !verdict.passed() && verdict.mistake.name.empty();
}

}  // namespace

bool Diagnosis::explains(const MistakeRule& rule, const Verdict& verdict) const {
  const Outcome& outcome = verdict.outcome;
  if (!isUnexplained(verdict) || (!rule.tags.empty() && !hasItem(rule.tags, verdict.test->tag))) {
    return false;
  }
  if (rule.ending ? !fits(rule.ending, nameOf(outcome.ending) + (": " + outcome.detail))
                  : !outcome.finished()) {
    return false;
  }
  if (rule.printed && !fits(rule.printed, outcome.out + outcome.err)) {
    return false;
  }
  if (!verdict.mismatch) {
    return true;
  }
  const Mismatch& mismatch = *verdict.mismatch;
  if ((!rule.channels.empty() && !hasItem(rule.channels, nameOf(mismatch.channel))) ||
      !fits(rule.expected, mismatch.expected) || !fits(rule.actual, mismatch.actual)) {
    return false;
  }
  if (rule.rewrites.empty() && rule.ignored.empty() && !rule.onStderr) {
    return true;
  }
  std::string actual = mismatch.actual;
  if (rule.onStderr) {
    Outcome swapped;
    swapped.out = outcome.err;
    actual =
        forgiven(judgedText(swapped, Channel::Stdout, assignment_.calls.at(verdict.test->call)),
                 Channel::Stdout, false);
  }
  return actual.size() <= kExaminedBytes &&
         reduced(rule, mismatch.expected) == reduced(rule, actual);
}

void Diagnosis::apply(const MistakeRule& rule, std::vector<Verdict>& verdicts,
                      const Verdict* simplest) const {
  std::vector<Verdict*> explained;
  for (Verdict& verdict : verdicts) {
    const std::string& tag = verdict.test->tag;
    if (explains(rule, verdict)) {
      explained.push_back(&verdict);
    } else if (verdict.ran() && (hasItem(rule.allOf, tag) || hasItem(rule.allOf, "*"))) {
      return;
    }
    if (hasItem(rule.noneOf, tag) && !verdict.passed()) {
      return;
    }
  }
  // A symmetric output can fit a wrong rule by chance. So a rule about output must account for
  // the step's simplest failure too.
  const bool byChance = !explained.empty() && simplest != nullptr && explained[0] != simplest &&
                        simplest->mistake.name != rule.name && symptomOf(*explained[0]).empty();
  if (!explained.empty() && !byChance && (!rule.source || rule.source->foundIn(code_))) {
    for (Verdict* verdict : explained) {
      verdict->mistake = {rule.name, rule.explanation};
    }
  }
}

void Diagnosis::diagnose(const Step& step, std::vector<Verdict>& verdicts) {
  for (Verdict& verdict : verdicts) {
    if (isUnexplained(verdict) && earlierBySymptom_.contains(symptomOf(verdict))) {
      verdict.mistake = earlierBySymptom_[symptomOf(verdict)];
    }
  }
  const auto open = std::find_if(verdicts.begin(), verdicts.end(), isUnexplained);
  const Verdict* simplest =
      open == verdicts.end() || step.scoring == Scoring::Field ? nullptr : &*open;
  for (const MistakeRule& rule : catalogue_.mistakes) {
    if ((rule.steps.empty() || hasItem(rule.steps, step.name)) &&
        !(rule.firstFailure && earlierStepFailed_)) {
      apply(rule, verdicts, simplest);
    }
  }
  for (const Verdict& verdict : verdicts) {
    earlierStepFailed_ = earlierStepFailed_ || !verdict.passed();
    if (!verdict.mistake.name.empty() && !symptomOf(verdict).empty()) {
      earlierBySymptom_.emplace(symptomOf(verdict), verdict.mistake);
    }
  }
}

}  // namespace fenkit
