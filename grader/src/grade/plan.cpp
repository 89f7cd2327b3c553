#include "grade/plan.hpp"

#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

bool belongsTo(const StepGroup& stepGroup, const Step& step, const Program& program) {
  const Program& other = *stepGroup.programs[0];
  return step.scoring != Scoring::Tests && stepGroup.steps[0].step->scoring != Scoring::Tests &&
         (&other == &program ||
          (other.sources == program.sources && !other.driver.empty() && !program.driver.empty()));
}

}  // namespace

Plan makePlan(const Assignment& assignment, const GradeOptions& options) {
  const Stopwatch stopwatch("plan");
  Plan plan{assignment,
            options,
            {assignment.limits, options.strict, options.audience == Audience::Instructor},
            {},
            Lazy<Catalogue>([&] { return loadCatalogue(assignment); }),
            Lazy<Variants>([&] { return loadVariants(assignment); })};
  GroupsByStep hidden = options.audience == Audience::Instructor
                            ? generateHiddenCases(assignment, options.seed)
                            : GroupsByStep{};
  for (const Step& step : assignment.steps) {
    if (!options.onlyStep.empty() && step.name != options.onlyStep) {
      continue;
    }
    const Program& program = assignment.program(step.program);
    auto stepGroup =
        std::find_if(plan.stepGroups.begin(), plan.stepGroups.end(),
                     [&](const StepGroup& each) { return belongsTo(each, step, program); });
    if (stepGroup == plan.stepGroups.end()) {
      stepGroup = plan.stepGroups.emplace(stepGroup);
    }
    stepGroup->steps.push_back({&step, &program, step.groups});
    append(stepGroup->steps.back().groups, hidden[step.name]);
    addOnce(stepGroup->programs, &program);
    if (step.usesBaseInput()) {
      addOnce(stepGroup->programs, &assignment.program(assignment.baseInputs.program));
    }
  }
  return plan;
}

}  // namespace fenkit
