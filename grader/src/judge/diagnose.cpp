#include "judge/diagnose.hpp"

#include <functional>

#include "judge/build_errors.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// Rules look at no more than this of a text, which bounds their cost on a flood of output.
constexpr size_t kExaminedBytes = 4000;

bool fits(const std::optional<Pattern>& pattern, std::string_view text) {
  return !pattern || pattern->foundIn(text.substr(0, kExaminedBytes));
}

bool isUnexplained(const Verdict* verdict) {
  return verdict->ran() && !verdict->passed() && verdict->mistake.name.empty();
}

bool covers(const Strings& tags, const Verdict& verdict) {
  return hasItem(tags, verdict.test.kind().tag) || hasItem(tags, "*");
}

// A slip in the message's case or punctuation does not hide which check refused.
bool isRefusalOf(const Step& step, const std::string& answer) {
  static const Pattern marks(R"([^\w\x80-\xff])");
  return lowerCase(marks.replace(answer, "")) == lowerCase(marks.replace(step.refusal, ""));
}

bool goesTheWrongWay(const MistakeRule& rule, const Step& step, const Verdict& verdict) {
  if (!verdict.mismatch || verdict.mismatch->channel != Channel::Answer) {
    return false;
  }
  return verdict.test.kind().invalid
             ? covers(rule.accepts, verdict) &&
                   verdict.outcome.answer == verdict.test.call().usualAnswer
             : covers(rule.refuses, verdict) && isRefusalOf(step, verdict.outcome.answer);
}

bool explains(const MistakeRule& rule, const Step& step, const Verdict& verdict) {
  const Outcome& outcome = verdict.outcome;
  if (!isUnexplained(&verdict) || (!rule.tags.empty() && !covers(rule.tags, verdict)) ||
      (!(rule.accepts.empty() && rule.refuses.empty()) && !goesTheWrongWay(rule, step, verdict))) {
    return false;
  }
  // How such a case fails says nothing about the rule that it checks.
  if (rule.onlyAfterOthers || verdict.onlyAfterOthers) {
    return rule.onlyAfterOthers && verdict.onlyAfterOthers;
  }
  if (rule.ending ? !fits(rule.ending, nameOf(outcome.ending) + (": " + outcome.detail))
                  : !outcome.finished()) {
    return false;
  }
  if ((rule.printed && !fits(rule.printed, outcome.out + outcome.err)) ||
      (rule.line && !fits(rule.line, withoutComments(verdict.place.text)))) {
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
  if (!rule.likeness.isSet() && !rule.onStderr) {
    return true;
  }
  std::string actual = mismatch.actual;
  if (rule.onStderr) {
    Outcome swapped;
    swapped.out = outcome.err;
    actual =
        forgiven(judgedText(swapped, Channel::Stdout, verdict.test.call()), Channel::Stdout, false);
  }
  return actual.size() <= kExaminedBytes &&
         rule.likeness.reduced(mismatch.expected) == rule.likeness.reduced(actual);
}

// The cases that were written by hand. Of a generated group, one pass and one failure.
std::vector<Verdict*> worthExamining(std::vector<Verdict>& verdicts) {
  std::vector<Verdict*> chosen;
  std::set<std::pair<const CaseGroup*, bool>> seen;
  for (Verdict& verdict : verdicts) {
    const CaseGroup& group = verdict.test.kind();
    if (!group.generated || seen.emplace(&group, verdict.passed()).second) {
      chosen.push_back(&verdict);
    }
  }
  return chosen;
}

}  // namespace

Diagnosis::Diagnosis(const Catalogue& catalogue, std::vector<Warning> warnings,
                     const Files& studentFiles)
    : catalogue_(catalogue), warnings_(std::move(warnings)), files_(studentFiles) {
  for (const auto& [name, text] : studentFiles) {
    code_ += withoutComments(text) + "\n";
  }
}

void Diagnosis::blameWarnings(Verdict& verdict) const {
  for (const auto& [place, mistake, reach] : warnings_) {
    if (reach && isUnexplained(&verdict) && place.file == verdict.place.file &&
        verdict.place.line >= place.line && verdict.place.line <= place.line + *reach) {
      verdict.mistake = mistake;
      verdict.place = verdict.mistake.place = place;
      verdict.mistake.explanation.insert(0, "On this line, ");
    }
  }
}

bool Diagnosis::apply(const MistakeRule& rule, const Step& step,
                      const std::vector<Verdict*>& verdicts, const Verdict* simplest) const {
  std::vector<Verdict*> explained;
  for (Verdict* verdict : verdicts) {
    if (explains(rule, step, *verdict)) {
      explained.push_back(verdict);
    } else if (verdict->ran() && covers(rule.allOf, *verdict)) {
      return false;
    }
    if (!verdict->passed() && covers(rule.noneOf, *verdict)) {
      return false;
    }
  }
  // A symmetric output can fit a wrong rule by chance. So a rule about output must account for
  // the step's simplest failure too.
  const bool byChance = !explained.empty() && simplest != nullptr && explained[0] != simplest &&
                        simplest->mistake.name != rule.name && symptomOf(*explained[0]).empty();
  if (explained.empty() || byChance || (rule.source && !rule.source->foundIn(code_))) {
    return false;
  }
  const std::optional<Pattern>& faulty = rule.at ? rule.at : rule.source;
  const Place place = faulty ? placeOfMatch(*faulty, files_).value_or(Place()) : Place();
  const std::string explanation =
      replaceAll(rule.explanation, "$line", place.file + ":" + std::to_string(place.line));
  for (Verdict* verdict : explained) {
    verdict->mistake = {rule.name, explanation, rule.place, "", place};
  }
  return true;
}

Strings Diagnosis::diagnose(const Step& step, std::vector<Verdict>& verdicts) {
  if (std::ranges::all_of(verdicts, &Verdict::passed)) {
    return {};
  }
  const std::vector<Verdict*> examined = worthExamining(verdicts);
  std::map<std::string, Mistake> bySymptom = earlierBySymptom_;
  const auto shareBySymptom = [&](Verdict& verdict) {
    const std::string symptom = verdict.passed() ? "" : symptomOf(verdict);
    if (!symptom.empty() && !verdict.mistake.name.empty()) {
      bySymptom.emplace(symptom, verdict.mistake);
    } else if (bySymptom.contains(symptom)) {
      verdict.mistake = bySymptom[symptom];
    }
  };
  for (Verdict* verdict : examined) {
    blameWarnings(*verdict);
    shareBySymptom(*verdict);
  }

  const auto open = std::ranges::find_if(examined, isUnexplained);
  const Verdict* simplest =
      open == examined.end() || step.scoring == Scoring::Field ? nullptr : *open;
  // Generated and hidden values mix many slips, so they are named only where no plain case shows
  // the same symptom.
  std::vector<Verdict*> plain;
  std::ranges::copy_if(examined, std::back_inserter(plain), [](const Verdict* each) {
    return !each->test.kind().generated && !each->test.kind().hidden;
  });
  Strings rulesUsed;
  for (const std::vector<Verdict*>* round : {&std::as_const(plain), &examined}) {
    for (const MistakeRule& rule : catalogue_.mistakes) {
      if ((rule.steps.empty() || hasItem(rule.steps, step.name)) &&
          !(rule.firstFailure && earlierStepFailed_) &&
          std::ranges::any_of(*round, isUnexplained) && apply(rule, step, *round, simplest)) {
        rulesUsed.push_back(rule.place);
      }
    }
    for (Verdict& verdict : verdicts) {
      const CaseGroup& group = verdict.test.kind();
      if (group.generated || group.hidden || !verdict.mistake.name.empty()) {
        shareBySymptom(verdict);
      }
    }
  }
  // Other steps take inputs that this one accepts. So its wrong answers reach them only if there
  // are none, and the same answer there has a cause of its own otherwise.
  const bool blocksOthers = std::ranges::none_of(
      verdicts, [](const Verdict& each) { return each.passed() && !each.test.kind().invalid; });
  for (const Verdict* verdict : examined) {
    if (!verdict->mistake.name.empty() && !symptomOf(*verdict).empty() &&
        (blocksOthers || !verdict->outcome.finished())) {
      earlierBySymptom_.emplace(symptomOf(*verdict), verdict->mistake);
    }
  }
  earlierStepFailed_ = true;
  return rulesUsed;
}

void Diagnosis::addLaterCauses(std::vector<Verdict>& verdicts) const {
  for (Verdict& verdict : verdicts) {
    if (isUnexplained(&verdict) && verdict.outcome.finished()) {
      if (const auto known = earlierBySymptom_.find(symptomOf(verdict));
          known != earlierBySymptom_.end()) {
        verdict.mistake = known->second;
      }
    }
  }
}

}  // namespace fenkit
