#include "grade/grade_unit.hpp"

#include "build/includes.hpp"
#include "grade/examine.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

// The catalogue is read while the compiler works.
Programs build(const StepGroup& stepGroup, const Plan& plan, const Submission& submission,
               Builder& builder) {
  Programs programs;
  forEachInParallel(2, 2, [&](size_t task) {
    if (task == 0) {
      programs = builder.build(stepGroup.programs, submission);
    } else {
      *plan.catalogue;
    }
  });
  return programs;
}

void addRemarksOnSource(const StepGroup& stepGroup, const Plan& plan, const Files& sources,
                        Record& part) {
  for (size_t i = 0; i < stepGroup.steps.size(); i++) {
    const Step& step = *stepGroup.steps[i].step;
    if (step.reportSize && part.steps[i].status == StepStatus::Passed) {
      // With the headers of their own that it includes, or golf would be too easy.
      part.steps[i].sourceBytes = 0;
      for (const auto& [name, text] : reachableFrom({step.file}, sources)) {
        *part.steps[i].sourceBytes += text.size();
      }
    }
    if (stepGroup.steps[i].program->essential && plan.options.audience == Audience::Instructor) {
      part.instructorNotes = unmetExpectations(plan.assignment.expectations, sources);
    }
  }
}

}  // namespace

Record gradeUnit(const StepGroup& stepGroup, const Plan& plan, const Submission& submission,
                 Builder& builder, const Sandbox& sandbox) {
  const Programs programs = build(stepGroup, plan, submission, builder);
  Findings findings = examine(stepGroup, plan, submission, programs, builder, sandbox);
  const Files sources = findings.studentFiles;
  Record part =
      judge(std::move(findings), *plan.catalogue, plan.rules, !plan.options.onlyStep.empty());
  addRemarksOnSource(stepGroup, plan, sources, part);
  return part;
}

}  // namespace fenkit
