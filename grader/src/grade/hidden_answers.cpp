#include "grade/hidden_answers.hpp"

#include <fmt/format.h>

#include "grade/program_runner.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

bool isOpen(const CaseGroup& group) {
  return group.expected.empty();
}

// For each open group of the steps, in order, a text for each channel that its call judges.
std::vector<Strings> askReference(const StepGroup& stepGroup, const Assignment& assignment,
                                  Builder& builder, const Sandbox& sandbox) {
  const Programs programs = builder.build(stepGroup.programs, {loadReference(assignment), {}, {}});
  ProgramRunner runner(programs, builder, sandbox, assignment.limits);
  std::vector<Strings> answers;
  for (const auto& [step, program, groups] : stepGroup.steps) {
    if (!programs.at(program->name)->built) {
      throw GraderFault(
          "The reference in solutions/ does not compile. `fenkit check --dir solutions` shows "
          "why.");
    }
    std::vector<CaseGroup> open;
    std::ranges::copy_if(groups, std::back_inserter(open), isOpen);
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
      Strings& texts = answers.emplace_back();
      for (const Channel channel : call.judged) {
        texts.push_back(judgedText(outcomes[i], channel, call));
      }
    }
  }
  return answers;
}

}  // namespace

void addHiddenAnswers(Plan& plan, Builder& builder, const Sandbox& sandbox, const Cache& cache,
                      const std::string& key) {
  forEachInParallel(plan.stepGroups.size(), plan.stepGroups.size(), [&](size_t i) {
    std::vector<CaseGroup*> open;
    for (StepPlan& step : plan.stepGroups[i].steps) {
      for (CaseGroup& group : step.groups) {
        append(open, isOpen(group) ? std::vector{&group} : std::vector<CaseGroup*>{});
      }
    }
    if (open.empty()) {
      return;
    }
    const std::string ownKey =
        hashOfParts({"hidden", key, plan.options.onlyStep, std::to_string(i)});
    std::optional<Json> answers = unpacked(cache.load(ownKey).value_or(""));
    if (!answers) {
      answers = askReference(plan.stepGroups[i], plan.assignment, builder, sandbox);
      cache.store(ownKey, packed(*answers));
    }
    for (size_t k = 0; k < open.size(); k++) {
      const std::vector<Channel>& judged = plan.assignment.calls.at(open[k]->call).judged;
      for (size_t channel = 0; channel < judged.size(); channel++) {
        answers->at(k).at(channel).get_to(open[k]->expected[judged[channel]]);
      }
      open[k]->expectedAsIs = true;
    }
  });
}

}  // namespace fenkit
