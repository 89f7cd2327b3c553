#include "grade/unit.hpp"

#include <atomic>

#include "build/includes.hpp"
#include "judge/build_errors.hpp"
#include "judge/diagnose.hpp"
#include "run/runner.hpp"
#include "support/parallel.hpp"
#include "support/source_text.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

std::vector<Verdict> runStep(Workshop& workshop, Session& session, const Step& step,
                             const std::vector<Case>& cases) {
  const Stopwatch stopwatch("run", step.name);
  const Assignment& assignment = workshop.assignment;
  const bool strict = workshop.options.strict;
  Series series;
  series.sharing = step.oneProcess          ? Sharing::OneProcess
                   : workshop.options.plain ? Sharing::Alone
                                            : Sharing::AsIfAlone;
  series.seconds = assignment.limits.stepSeconds;
  series.passes = [&](size_t i, const Outcome& outcome) {
    return !findMismatch(cases[i], assignment.calls.at(cases[i].call), outcome, strict);
  };
  for (const Case& test : cases) {
    const Call& call = assignment.calls.at(test.call);
    series.requests.push_back(requestFor(test, call, assignment.program(step.program)));
    series.withOrder = series.withOrder || call.judged.back() == Channel::Order;
  }
  std::vector<Verdict> verdicts;
  for (Outcome& outcome : runSeries(session, series)) {
    verdicts.push_back(judgeCase(cases[verdicts.size()], assignment, std::move(outcome), strict));
  }
  return verdicts;
}

CasesByStep casesOf(Workshop& workshop, const Unit& unit) {
  CasesByStep cases;
  for (const Step* step : unit.steps) {
    cases[step->name] = step->cases;
    const auto hidden = workshop.hiddenCases().find(step->name);
    if (hidden != workshop.hiddenCases().end()) {
      append(cases[step->name], hidden->second);
    }
  }
  return cases;
}

std::string codeOf(const Files& inputs, const Files& studentFiles, const Strings& sources) {
  std::string code;
  for (const auto& [name, text] : inputs) {
    if (studentFiles.contains(name) && (hasItem(sources, name) || !name.ends_with(".cpp"))) {
      code += withoutComments(text) + "\n";
    }
  }
  return code;
}

}  // namespace

std::vector<Unit> unitsOf(const Assignment& assignment, const std::string& onlyStep) {
  std::vector<Unit> units;
  for (const Step& step : assignment.steps) {
    if (!onlyStep.empty() && step.name != onlyStep) {
      continue;
    }
    const Program* program = &assignment.program(step.program);
    auto unit = std::find_if(units.begin(), units.end(), [&](const Unit& each) {
      const Program* other = each.programs[0];
      return step.scoring != Scoring::Tests && each.steps[0]->scoring != Scoring::Tests &&
             (other == program || (other->sources == program->sources && !other->driver.empty() &&
                                   !program->driver.empty()));
    });
    if (unit == units.end()) {
      unit = units.emplace(unit);
    }
    unit->steps.push_back(&step);
    if (std::count(unit->programs.begin(), unit->programs.end(), program) == 0) {
      unit->programs.push_back(program);
    }
  }
  return units;
}

std::vector<SharedExecutable> buildUnit(Project& project, const Unit& unit) {
  const std::vector<SharedExecutable> byProgram = project.build(unit.programs);
  std::vector<SharedExecutable> byStep;
  for (const Step* step : unit.steps) {
    for (size_t i = 0; i < unit.programs.size(); i++) {
      if (unit.programs[i]->name == step->program) {
        byStep.push_back(byProgram[i]);
      }
    }
  }
  return byStep;
}

std::vector<std::vector<Verdict>> runUnit(Workshop& workshop, const Unit& unit,
                                          const std::vector<SharedExecutable>& executables,
                                          const CasesByStep& cases) {
  std::vector<std::vector<Verdict>> verdicts(unit.steps.size());
  const size_t lanes = workshop.options.manyAtOnce ? 1 : std::min(coreCount(), unit.steps.size());
  std::atomic<size_t> next = 0;
  forEachInParallel(lanes, lanes, [&](size_t) {
    std::optional<Session> session;
    for (size_t i = next++; i < unit.steps.size(); i = next++) {
      const auto stepCases = cases.find(unit.steps[i]->name);
      if (executables[i]->built && stepCases != cases.end()) {
        if (!session || session->executable() != executables[i]) {
          session.emplace(workshop.compiler, executables[i], workshop.assignment.limits);
        }
        verdicts[i] = runStep(workshop, *session, *unit.steps[i], stepCases->second);
      }
    }
  });
  return verdicts;
}

StepResult unbuiltStep(Workshop& workshop, const Step& step, const std::string& errors,
                       const Files& studentFiles, const Files& allFiles) {
  StepResult result = skippedStep(step);
  result.status = StepStatus::Failed;
  result.buildError = explainBuildError(errors, studentFiles, allFiles, workshop.catalogue());
  if (!result.buildError->mistake.name.empty()) {
    result.mistakes = {result.buildError->mistake};
  }
  return result;
}

Place placeOfCrash(Workshop& workshop, const Executable& executable, const Strings& stack,
                   const Files& studentFiles) {
  const auto line = findLine(workshop.compiler, executable, stack, studentFiles);
  return line ? placeIn(studentFiles, line->first, line->second) : Place{};
}

Record gradeUnit(Workshop& workshop, const Unit& unit, Project& project,
                 const Files& studentFiles) {
  const Assignment& assignment = workshop.assignment;
  std::vector<SharedExecutable> executables;
  CasesByStep cases;
  forEachInParallel(2, 2, [&](size_t task) {
    if (task == 0) {
      executables = buildUnit(project, unit);
    } else {
      cases = casesOf(workshop, unit);
      workshop.catalogue();
    }
  });
  std::vector<std::vector<Verdict>> verdicts = runUnit(workshop, unit, executables, cases);

  const Stopwatch stopwatch("judge", unit.steps[0]->name);
  const std::string code =
      codeOf(project.inputsOf(unit.programs), studentFiles, unit.programs[0]->sources);
  Diagnosis diagnosis(workshop.catalogue(), assignment, code);
  Memo<Place> places;
  Record record;
  for (size_t i = 0; i < unit.steps.size(); i++) {
    const Step& step = *unit.steps[i];
    const Executable& executable = *executables[i];
    for (const std::string& repair : executable.repairs) {
      addOnce(record.repairs, repair);
    }
    if (i == 0) {
      record.notes = usefulWarnings(executable.warnings, studentFiles, workshop.catalogue());
    }
    if (!executable.built) {
      record.steps.push_back(
          unbuiltStep(workshop, step, executable.errors, studentFiles, project.files()));
      const StudentFile* failed = assignment.file(executable.failedSource);
      if (assignment.program(step.program).essential || (failed != nullptr && failed->required)) {
        record.status = Status::DoesNotCompile;
      }
      continue;
    }
    diagnosis.diagnose(step, verdicts[i]);
    record.steps.push_back(summariseStep(step, verdicts[i], assignment, [&](const Strings& stack) {
      return places.get(step.program + join(stack, " "),
                        [&] { return placeOfCrash(workshop, executable, stack, studentFiles); });
    }));
    if (step.reportSize && record.steps.back().status == StepStatus::Passed) {
      // With the headers of their own that it includes, or golf would be too easy.
      size_t bytes = 0;
      for (const auto& [name, text] : reachableFrom({step.file}, studentFiles)) {
        bytes += text.size();
      }
      record.steps.back().sourceBytes = bytes;
    }
  }
  return record;
}

}  // namespace fenkit
