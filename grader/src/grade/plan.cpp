#include "grade/plan.hpp"

#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

bool belongsTo(const StepGroup& stepGroup, const Step& step, const Program& program) {
  const Program& other = *stepGroup.programs[0];
  const bool areOfAKind = (!other.driver.empty() && !program.driver.empty()) ||
                          (!other.tests.empty() && !program.tests.empty());
  return step.scoring != Scoring::Tests && stepGroup.steps[0].step->scoring != Scoring::Tests &&
         (&other == &program || (areOfAKind && other.sources == program.sources));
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
    std::vector<CaseGroup> groups = step.groups;
    if (options.audience == Audience::Instructor) {
      append(groups, step.hiddenGroups);
      append(groups, hidden[step.name]);
    }
    if ((!options.onlyStep.empty() && step.name != options.onlyStep) ||
        (step.runsEachCaseApart && groups.empty())) {
      continue;
    }
    const Program& program = assignment.program(step.program);
    auto stepGroup = std::ranges::find_if(
        plan.stepGroups, [&](const StepGroup& each) { return belongsTo(each, step, program); });
    if (stepGroup == plan.stepGroups.end()) {
      stepGroup = plan.stepGroups.emplace(stepGroup);
    }
    addOnce(stepGroup->programs, &program);
    for (const CaseGroup& group : groups) {
      addOnce(stepGroup->programs,
              group.program.empty() ? &program : &assignment.program(group.program));
    }
    stepGroup->steps.push_back({&step, &program, std::move(groups)});
    if (step.usesBaseInput()) {
      addOnce(stepGroup->programs, &assignment.program(assignment.baseInputs.program));
    }
  }
  return plan;
}

}  // namespace fenkit
