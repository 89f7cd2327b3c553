#include "judge/judge.hpp"

#include <fmt/format.h>

#include "judge/build_errors.hpp"
#include "judge/diagnose.hpp"
#include "support/source_text.hpp"
#include "support/stopwatch.hpp"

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

// A step that fails because a valid input gets another step's refusal is not the one to mend.
std::string holderOfFault(const StepFindings& failed, const Findings& findings,
                          const Record& part) {
  const std::vector<Verdict>& verdicts = failed.verdicts.counted;
  const auto first = std::find_if(verdicts.begin(), verdicts.end(),
                                  [](const Verdict& each) { return !each.passed(); });
  for (size_t i = 0; i < part.steps.size() && first != verdicts.end(); i++) {
    const Step& other = *findings.steps[i].step;
    if (!first->test.kind().invalid && !other.refusal.empty() &&
        first->outcome.answer == other.refusal && part.steps[i].status == StepStatus::Failed) {
      return other.name;
    }
  }
  return failed.step->name;
}

}  // namespace

Record judge(Findings findings, const Catalogue& catalogue, const Rules& rules, bool showsUntried) {
  const Stopwatch stopwatch("judge", findings.steps[0].step->name);
  const Files& files = findings.studentFiles;
  Record part;
  part.repairs = findings.repairs;
  const std::vector<Warning> warnings = usefulWarnings(findings.warnings, files, catalogue);
  for (const auto& [place, mistake, reach] : warnings) {
    addOnce(part.notes, fmt::format("{}:{}: {}", place.file, place.line, mistake.explanation));
    addOnce(part.rulesUsed, mistake.rule);
  }
  const auto isUntried = [&](const StepFindings& found) {
    return !showsUntried && isUntriedCheck(*found.step, found.verdicts.counted);
  };
  Diagnosis diagnosis(catalogue, warnings, files);
  for (StepFindings& found : findings.steps) {
    for (const std::string& rule :
         isUntried(found) ? Strings{} : diagnosis.diagnose(*found.step, found.verdicts.counted)) {
      addOnce(part.rulesUsed, rule);
    }
  }
  for (StepFindings& found : findings.steps) {
    const Step& step = *found.step;
    if (found.buildErrors) {
      part.steps.push_back(unbuiltStep(
          step, explainBuildError(*found.buildErrors, files, findings.allFiles, catalogue)));
      addOnce(part.rulesUsed, part.steps.back().buildError->mistake.rule);
      part.status = found.blocksTheWork ? Status::DoesNotCompile : part.status;
    } else if (isUntried(found)) {
      part.steps.push_back(skippedStep(step, "Nothing shows that this was attempted."));
    } else {
      diagnosis.addLaterCauses(found.verdicts.counted);
      part.steps.push_back(summariseStep(step, found.verdicts, rules));
    }
  }
  for (size_t i = 0; i < part.steps.size() && part.firstToMend.empty(); i++) {
    if (part.steps[i].status == StepStatus::Failed && !part.steps[i].extraCredit) {
      part.firstToMend = holderOfFault(findings.steps[i], findings, part);
    }
  }
  return part;
}

void addPart(Record& record, const Record& part) {
  for (const StepResult& step : part.steps) {
    *std::find_if(record.steps.begin(), record.steps.end(),
                  [&](const StepResult& each) { return each.name == step.name; }) = step;
    (step.extraCredit ? record.extraCredit : record.score) += step.score;
    if (part.status == Status::DoesNotCompile && record.status == Status::Graded &&
        step.buildError) {
      const Place& place = step.buildError->place;
      record.status = Status::DoesNotCompile;
      record.message = "It does not compile: " +
                       (place.file.empty() ? "" : fmt::format("{}:{}: ", place.file, place.line)) +
                       step.buildError->message;
    }
  }
  if (record.firstToMend.empty()) {
    record.firstToMend = part.firstToMend;
  }
  for (Strings Record::*list :
       {&Record::repairs, &Record::notes, &Record::instructorNotes, &Record::rulesUsed}) {
    for (const std::string& item : part.*list) {
      addOnce(record.*list, item);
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
