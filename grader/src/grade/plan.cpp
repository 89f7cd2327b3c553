#include "grade/plan.hpp"

#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

bool belongsTo(const Unit& unit, const Step& step, const Program& program) {
  const Program& other = *unit.programs[0];
  return step.scoring != Scoring::Tests && unit.steps[0].step->scoring != Scoring::Tests &&
         (&other == &program ||
          (other.sources == program.sources && !other.driver.empty() && !program.driver.empty()));
}

}  // namespace

Plan makePlan(const Assignment& assignment, const GradeOptions& options) {
  const Stopwatch stopwatch("plan");
  Plan plan{assignment,
            options,
            {assignment.limits, options.strict, assignment.format > 1},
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
    auto unit = std::find_if(plan.units.begin(), plan.units.end(),
                             [&](const Unit& each) { return belongsTo(each, step, program); });
    if (unit == plan.units.end()) {
      unit = plan.units.emplace(unit);
    }
    unit->steps.push_back({&step, &program, step.groups});
    append(unit->steps.back().groups, hidden[step.name]);
    addOnce(unit->programs, &program);
    if (step.isFramed()) {
      addOnce(unit->programs, &assignment.program(assignment.frames.program));
    }
  }
  return plan;
}

}  // namespace fenkit
