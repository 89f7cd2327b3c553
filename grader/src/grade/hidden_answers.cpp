#include "grade/hidden_answers.hpp"

#include <fmt/format.h>

#include "grade/program_runner.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

bool isOpen(const CaseGroup& group) {
  return group.expected.empty();
}

// For each open group of the unit, in order, a text for each channel that its call judges.
Value askReference(const StepGroup& stepGroup, const Assignment& assignment, Builder& builder,
                   const Sandbox& sandbox) {
  const Programs programs = builder.build(stepGroup.programs, {loadReference(assignment), {}, {}});
  ProgramRunner runner(programs, builder, sandbox, assignment.limits);
  Value answers = Value::list();
  for (const auto& [step, program, groups] : stepGroup.steps) {
    if (!programs.at(program->name)->built) {
      throw GraderFault(
          "The reference in solutions/ does not compile. `fenkit check --dir solutions` shows "
          "why.");
    }
    std::vector<CaseGroup> open;
    std::copy_if(groups.begin(), groups.end(), std::back_inserter(open), isOpen);
    const std::vector<Case> cases = fitCases(assignment, open);
    const std::vector<Outcome> outcomes =
        runner.run(program->name, batchOf(cases, *step, *program));
    for (size_t i = 0; i < cases.size(); i++) {
      const Call& call = cases[i].call();
      const bool refused = outcomes[i].answer != call.usualAnswer;
      if (!outcomes[i].finished() || (!call.usualAnswer.empty() && refused != open[i].invalid)) {
        throw GraderFault(
            fmt::format("solutions/hidden.toml: the reference does not treat \"{}\" like the "
                        "visible cases with the tag {} in the step {}.",
                        join(cases[i].inputs(), "\", \""), open[i].tag, step->name));
      }
      answers.add(Value::listOf(
          call.judged, [&](Channel channel) { return judgedText(outcomes[i], channel, call); }));
    }
  }
  return answers;
}

}  // namespace

void addHiddenAnswers(Plan& plan, Builder& builder, const Sandbox& sandbox, const Cache& cache,
                      const std::string& key) {
  std::vector<std::vector<CaseGroup*>> open(plan.stepGroups.size());
  std::vector<Value> answers(plan.stepGroups.size());
  std::vector<size_t> unknown;
  const auto keyOf = [&](size_t i) {
    return hashOfParts({"hidden", key, plan.options.onlyStep, std::to_string(i)});
  };
  for (size_t i = 0; i < plan.stepGroups.size(); i++) {
    for (StepPlan& step : plan.stepGroups[i].steps) {
      for (CaseGroup& group : step.groups) {
        append(open[i], isOpen(group) ? std::vector{&group} : std::vector<CaseGroup*>{});
      }
    }
    answers[i] = Value::unpack(cache.load(keyOf(i)).value_or("")).value_or(Value());
    if (answers[i].items().size() != open[i].size()) {
      unknown.push_back(i);
    }
  }
  forEachInParallel(unknown.size(), unknown.size(), [&](size_t task) {
    const size_t i = unknown[task];
    answers[i] = askReference(plan.stepGroups[i], plan.assignment, builder, sandbox);
    cache.store(keyOf(i), answers[i].pack());
  });
  for (size_t i = 0; i < open.size(); i++) {
    for (size_t k = 0; k < open[i].size(); k++) {
      const Strings texts = answers[i].items()[k].texts();
      const std::vector<Channel>& judged = plan.assignment.calls.at(open[i][k]->call).judged;
      for (size_t channel = 0; channel < judged.size(); channel++) {
        open[i][k]->expected[judged[channel]] = texts.at(channel);
      }
      open[i][k]->expectedAsIs = true;
    }
  }
}

}  // namespace fenkit
