#include "grade/grade_group.hpp"

#include <atomic>

#include "build/includes.hpp"
#include "grade/endless_loops.hpp"
#include "grade/own_tests.hpp"
#include "grade/step_runner.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

// The catalogue is read while the compiler works.
Programs build(const StepGroup& group, const Plan& plan, const Submission& submission,
               Builder& builder) {
  Programs programs;
  forEachInParallel(2, 2, [&](size_t task) {
    if (task == 1) {
      *plan.catalogue;
    } else if (runsOnSolutions(group, plan)) {
      programs = buildOnSolutions(*group.steps[0].step, plan, submission, builder);
    } else {
      programs = builder.build(group.programs, submission);
    }
  });
  return programs;
}

BuildReport reportOn(const Programs& programs, const StepGroup& group, const Assignment& assignment,
                     const Submission& submission) {
  BuildReport report;
  for (const Program* program : group.programs) {
    const Executable& executable = *programs.at(program->name);
    report.allFiles.merge(filesOf(*program, executable.linkedOthers, assignment, submission));
  }
  for (const StepPlan& step : group.steps) {
    const Executable& executable = *programs.at(step.program->name);
    const StudentFile* failed = assignment.file(executable.failedSource);
    const bool stopsTheWork = step.program->essential || (failed != nullptr && failed->required);
    const bool hasOtherTests = std::ranges::any_of(step.groups, [&](const CaseGroup& each) {
      return !each.program.empty() && programs.at(each.program)->built;
    });
    if (!executable.built && (stopsTheWork || !hasOtherTests)) {
      report.failures[step.step->name] = {executable.errors, stopsTheWork};
    }
    report.warnings = executable.warnings;
    append(report.repairs, sentencesOf(executable.repairs));
  }
  report.studentFiles = report.allFiles;
  std::erase_if(report.studentFiles,
                [&](const auto& file) { return !submission.files.contains(file.first); });
  return report;
}

// Calls `work` with the index of each step. Each thread starts a sandbox, which pays only on a core
// that has nothing else to do.
void forEachStep(const StepGroup& group, const Plan& plan, const ProgramRunner& model,
                 const Sandbox& sandbox, const std::function<void(size_t, StepRunner&)>& work) {
  runUndisturbed(sandbox, [&](bool alone) {
    const size_t threads = std::clamp<size_t>(
        alone || plan.options.manyAtOnce ? 1 : CoreTicket::unused(), 1, group.steps.size());
    std::atomic<size_t> next = 0;
    forEachInParallel(threads, threads, [&](size_t) {
      ProgramRunner programs = model.another(plan.rules.limits);
      StepRunner runner(plan, programs);
      for (size_t i = next++; i < group.steps.size(); i = next++) {
        work(i, runner);
      }
    });
  });
}

StepOutcomes run(const StepPlan& step, const Plan& plan, const Submission& submission,
                 StepRunner& runner) {
  return step.step->scoring == Scoring::Tests ? runOwnTests(*step.step, plan, runner.programs(),
                                                            submission.files.at(step.step->file))
                                              : runner.run(step);
}

void findPlacesOfFailures(std::vector<ScoredStep>& steps, const Programs& programs,
                          const Files& studentFiles, const Sandbox& sandbox) {
  std::map<const Executable*, std::vector<Verdict*>> withStacks;
  for (ScoredStep& scored : steps) {
    for (Verdict& verdict : scored.verdicts) {
      if (!verdict.passed() && !verdict.outcome.stack.empty()) {
        const std::string& own = verdict.test.kind().program;
        withStacks[programs.at(own.empty() ? scored.step->program : own).get()].push_back(&verdict);
      }
    }
  }
  for (const auto& [executable, verdicts] : withStacks) {
    findPlaces(verdicts, executable->runnable, studentFiles, sandbox);
  }
}

void addRemarks(const StepGroup& group, const Plan& plan, const Files& sources,
                GroupResult& result) {
  for (size_t i = 0; i < group.steps.size(); i++) {
    const Step& step = *group.steps[i].step;
    if (step.reportSize && result.steps[i].status == StepStatus::Passed) {
      // With the headers of their own that it includes, or golf would be too easy.
      result.steps[i].sourceBytes = 0;
      for (const auto& [name, text] : reachableFrom({step.file}, sources)) {
        *result.steps[i].sourceBytes += text.size();
      }
    }
    if (group.steps[i].program->essential && plan.options.audience == Audience::Instructor) {
      result.instructorNotes = unmetExpectations(plan.assignment.expectations, sources);
    }
  }
  if (runsOnSolutions(group, plan)) {
    append(result.instructorNotes, notesOnStaleVariants(*plan.variants));
  }
}

}  // namespace

GroupResult gradeGroup(const StepGroup& group, const Plan& plan, const Submission& submission,
                       Builder& builder, const Sandbox& sandbox) {
  const Programs programs = build(group, plan, submission, builder);
  const BuildReport report = reportOn(programs, group, plan.assignment, submission);

  std::vector<ScoredStep> steps(group.steps.size());
  forEachStep(group, plan, {programs, builder, sandbox, plan.rules.limits}, sandbox,
              [&](size_t i, StepRunner& runner) {
                StepOutcomes outcomes = run(group.steps[i], plan, submission, runner);
                steps[i] = scoreStep(std::move(outcomes), plan.rules.strict);
                runner.traceFailures(group.steps[i], steps[i].verdicts);
                findEndlessLoop(steps[i], plan, submission, builder);
              });
  findPlacesOfFailures(steps, programs, report.studentFiles, sandbox);

  GroupResult result = explain(std::move(steps), report, *plan.catalogue, plan.rules,
                               !plan.options.onlyStep.empty());
  addRemarks(group, plan, report.studentFiles, result);
  return result;
}

}  // namespace fenkit
