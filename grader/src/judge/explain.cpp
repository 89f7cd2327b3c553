#include "judge/explain.hpp"

#include <fmt/format.h>

#include "judge/build_errors.hpp"
#include "judge/check_lines.hpp"
#include "judge/diagnose.hpp"
#include "support/stopwatch.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// A check that was never written refuses nothing in its own words, and tells no input apart.
bool isUntriedCheck(const Step& step, const std::vector<Verdict>& verdicts) {
  bool earned[2] = {false, false};
  for (const Verdict& verdict : verdicts) {
    if (verdict.outcome.answer == step.refusal) {
      return false;
    }
    earned[verdict.test.kind().invalid ? 1 : 0] |= verdict.credit > 0;
  }
  return step.extraCredit && step.scoring == Scoring::Field && !(earned[0] && earned[1]);
}

// A step that fails because a valid input gets another step's refusal is not the one to fix.
std::string stepAtFault(const ScoredStep& failed, const std::vector<ScoredStep>& steps,
                        const std::vector<StepResult>& results) {
  const auto first = std::ranges::find_if_not(failed.verdicts, &Verdict::passed);
  for (size_t i = 0; i < steps.size() && first != failed.verdicts.end(); i++) {
    const Step& other = *steps[i].step;
    if (!first->test.kind().invalid && !other.refusal.empty() &&
        first->outcome.answer == other.refusal && results[i].status == StepStatus::Failed) {
      return other.name;
    }
  }
  return failed.step->name;
}

}  // namespace

GroupResult explain(std::vector<ScoredStep> steps, const BuildReport& build,
                    const Catalogue& catalogue, const Rules& rules, bool showsUntried) {
  const Stopwatch stopwatch("judge", steps[0].step->name);
  const Files& files = build.studentFiles;
  GroupResult result;
  result.repairs = build.repairs;
  const std::vector<Warning> warnings = usefulWarnings(build.warnings, files, catalogue);
  for (const auto& [place, mistake, reach] : warnings) {
    addOnce(result.notes, fmt::format("{}:{}: {}", place.file, place.line, mistake.explanation));
    addOnce(result.rulesUsed, mistake.rule);
  }
  const auto isUntried = [&](const ScoredStep& scored) {
    return !showsUntried && isUntriedCheck(*scored.step, scored.verdicts);
  };
  Diagnosis diagnosis(catalogue, warnings, files);
  for (ScoredStep& scored : steps) {
    if (!isUntried(scored) && scored.step->scoring != Scoring::Tests) {
      if (scored.points.score < scored.step->points) {
        pointAtCheck(scored, files);
      }
      append(result.rulesUsed, diagnosis.diagnose(*scored.step, scored.verdicts));
    }
  }
  for (ScoredStep& scored : steps) {
    const Step& step = *scored.step;
    if (const auto failure = build.failures.find(step.name); failure != build.failures.end()) {
      const BuildError error =
          explainBuildError(failure->second.messages, files, build.allFiles, catalogue);
      result.steps.push_back(unbuiltStep(step, error));
      addOnce(result.rulesUsed, error.mistake.rule);
      if (failure->second.stopsTheWork && !result.buildError) {
        result.buildError = error;
      }
    } else if (step.scoring == Scoring::Tests) {
      result.steps.push_back(summariseOwnTests(scored, rules));
    } else if (isUntried(scored)) {
      result.steps.push_back(skippedStep(step, "Nothing shows that this was attempted."));
    } else {
      diagnosis.addLaterCauses(scored.verdicts);
      result.steps.push_back(summariseStep(scored, rules));
    }
  }
  // A student can follow up only a failure that is not hidden.
  for (const bool mayBeHidden : {false, true}) {
    for (size_t i = 0; i < steps.size() && result.firstToMend.empty(); i++) {
      const StepResult& step = result.steps[i];
      if (step.status == StepStatus::Failed && !step.extraCredit &&
          (mayBeHidden || step.failures.empty() || !step.failures[0].hidden)) {
        result.firstToMend = stepAtFault(steps[i], steps, result.steps);
      }
    }
  }
  return result;
}

void addToRecord(const GroupResult& group, Record& record) {
  for (const StepResult& step : group.steps) {
    *std::ranges::find_if(record.steps,
                          [&](const StepResult& each) { return each.name == step.name; }) = step;
    (step.extraCredit ? record.extraCredit : record.score) += step.score;
  }
  if (group.buildError && !record.buildError) {
    const Place& place = group.buildError->place;
    record.status = Status::DoesNotCompile;
    record.buildError = group.buildError;
    record.message = "It does not compile: " +
                     (place.file.empty() ? "" : fmt::format("{}:{}: ", place.file, place.line)) +
                     group.buildError->message;
  }
  if (record.firstToMend.empty()) {
    record.firstToMend = group.firstToMend;
  }
  for (const auto& [all, more] : {std::pair(&record.repairs, &group.repairs),
                                  {&record.notes, &group.notes},
                                  {&record.instructorNotes, &group.instructorNotes},
                                  {&record.rulesUsed, &group.rulesUsed}}) {
    for (const std::string& item : *more) {
      addOnce(*all, item);
    }
  }
}

Strings unmetExpectations(const std::vector<Expectation>& expectations, const Files& sources) {
  std::string code;
  for (const auto& [name, text] : sources) {
    code += withoutCommentsOrLiterals(text);
  }
  Strings notes;
  for (const Expectation& expectation : expectations) {
    if (expectation.pattern.absentFrom(code)) {
      notes.push_back(expectation.note);
    }
  }
  return notes;
}

}  // namespace fenkit
