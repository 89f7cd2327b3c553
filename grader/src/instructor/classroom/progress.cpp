#include "instructor/classroom/progress.hpp"

#include "report/check_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kObstaclesShown = 3;

Obstacle obstacleIn(const StepResult& step) {
  if (step.buildError) {
    return {step.buildError->mistake.name, "", ""};
  }
  if (step.failures.empty()) {
    return {};
  }
  const Failure& failure = step.failures.front();
  return {failure.mistake, failure.rule, printable(failure.input)};
}

// A record's own explanation may quote the student's code. The catalogue has "$1" there.
// Of several rules with one name, the last is the most general.
std::string explanationOf(const Obstacle& obstacle, const Catalogue& catalogue) {
  static const Pattern quotation(R"(\$(\d|line))");
  const auto lookIn = [&](const auto& rules, const std::string& otherwise) {
    const auto rule =
        std::ranges::find(rules.rbegin(), rules.rend(), obstacle.mistake, &Rule::name);
    return rule == rules.rend() ? otherwise : quotation.replace(rule->explanation, "…");
  };
  return lookIn(catalogue.mistakes,
                lookIn(catalogue.errors, lookIn(catalogue.warnings, obstacle.rule)));
}

Json commonestObstacles(const std::vector<Progress>& everyone, const Catalogue& catalogue) {
  // An obstacle without a name is known by the rule that is broken, or else by its input.
  std::map<std::string, std::vector<const Progress*>> groups;
  for (const Progress& progress : everyone) {
    const auto& [mistake, rule, input] = progress.obstacle;
    groups[!mistake.empty() ? mistake : !rule.empty() ? rule : input].push_back(&progress);
  }
  groups.erase("");
  std::multimap<size_t, const Progress*, std::greater<>> bySize;
  for (const auto& [key, group] : groups) {
    bySize.emplace(group.size(), group.front());
  }
  Json commonest = Json::array();
  for (const auto& [size, example] : bySize) {
    if (commonest.size() < kObstaclesShown) {
      commonest.push_back({{"students", size},
                           {"step", example->compiles ? example->step : ""},
                           {"mistake", example->obstacle.mistake},
                           {"explanation", explanationOf(example->obstacle, catalogue)},
                           {"input", example->obstacle.input}});
    }
  }
  return commonest;
}

bool failsLikeTheStubs(const StepResult& step, const Record& ofTheStubs) {
  return std::ranges::any_of(ofTheStubs.steps, [&](const StepResult& stub) {
    return stub.name == step.name && stub.casesPassed == step.casesPassed &&
           obstacleIn(stub) == obstacleIn(step);
  });
}

}  // namespace

Progress progressAfter(Progress progress, const Record& record, const Record& ofTheStubs,
                       int64_t now) {
  if (!progress.checked || progress.isDone() || record.score > progress.bestScore) {
    progress.bestScore = record.score;
    progress.since = now;
    progress.checksSince = 0;
  }
  const StepResult* const next = stepToFix(record, "");
  progress.checked = true;
  progress.checksSince++;
  progress.score = record.score;
  progress.compiles = record.status == Status::Graded;
  progress.step = next != nullptr ? next->name : "";
  progress.obstacle = {};
  if (record.buildError) {
    progress.obstacle.mistake = record.buildError->mistake.name;
  } else if (next != nullptr && !next->notStarted && !failsLikeTheStubs(*next, ofTheStubs)) {
    progress.obstacle = obstacleIn(*next);
  }
  return progress;
}

void to_json(Json& json, const Progress& progress) {
  json = {{"checked", progress.checked},
          {"compiles", progress.compiles},
          {"step", progress.step},
          {"score", progress.score},
          {"best_score", progress.bestScore},
          {"since", progress.since},
          {"checks_since", progress.checksSince},
          {"mistake", progress.obstacle.mistake},
          {"rule", progress.obstacle.rule},
          {"input", progress.obstacle.input}};
}

void from_json(const Json& json, Progress& progress) {
  progress = {json.at("checked"),      json.at("compiles"),
              json.at("step"),         json.at("score"),
              json.at("best_score"),   json.at("since"),
              json.at("checks_since"), {json.at("mistake"), json.at("rule"), json.at("input")}};
}

Json summaryOf(const std::vector<Progress>& everyone, const Assignment& assignment,
               const Catalogue& catalogue) {
  size_t unchecked = 0;
  size_t unbuilt = 0;
  std::map<std::string, size_t> onStep;
  for (const Progress& progress : everyone) {
    (!progress.checked ? unchecked : !progress.compiles ? unbuilt : onStep[progress.step])++;
  }
  Json steps = Json::array();
  for (const Step& step : assignment.steps) {
    if (!step.extraCredit) {
      steps.push_back({{"name", step.name}, {"students", onStep[step.name]}});
    }
  }
  return {{"students", everyone.size()}, {"unchecked", unchecked},
          {"unbuilt", unbuilt},          {"steps", steps},
          {"done", onStep[""]},          {"obstacles", commonestObstacles(everyone, catalogue)}};
}

}  // namespace fenkit
