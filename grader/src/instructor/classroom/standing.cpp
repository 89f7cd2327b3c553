#include "instructor/classroom/standing.hpp"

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
std::string explanationOf(const Obstacle& obstacle, const Catalogue& catalogue) {
  static const Pattern quotation(R"(\$\d)");
  std::string explanation;
  const auto lookIn = [&](const auto& rules) {
    for (const Rule& rule : rules) {
      if (explanation.empty() && rule.name == obstacle.mistake) {
        explanation = quotation.replace(rule.explanation, "…");
      }
    }
  };
  lookIn(catalogue.mistakes);
  lookIn(catalogue.errors);
  lookIn(catalogue.warnings);
  return explanation.empty() ? obstacle.rule : explanation;
}

Value commonestObstacles(const std::vector<Standing>& standings, const Catalogue& catalogue) {
  // An obstacle without a name is known by the rule that is broken, or else by its input.
  std::map<std::string, std::vector<const Standing*>> groups;
  for (const Standing& standing : standings) {
    const auto& [mistake, rule, input] = standing.obstacle;
    groups[!mistake.empty() ? mistake : !rule.empty() ? rule : input].push_back(&standing);
  }
  groups.erase("");
  std::multimap<size_t, const Standing*, std::greater<>> bySize;
  for (const auto& [key, group] : groups) {
    bySize.emplace(group.size(), group.front());
  }
  Value commonest = Value::list();
  for (const auto& [size, example] : bySize) {
    if (commonest.items().size() < kObstaclesShown) {
      commonest.add(Value::table()
                        .set("students", size)
                        .set("step", example->compiles ? example->step : "")
                        .set("mistake", example->obstacle.mistake)
                        .set("explanation", explanationOf(example->obstacle, catalogue))
                        .set("input", example->obstacle.input));
    }
  }
  return commonest;
}

}  // namespace

Standing standingAfter(Standing standing, const Record& record, int64_t now) {
  if (!standing.checked || record.score > standing.bestScore) {
    standing.bestScore = record.score;
    standing.since = now;
    standing.checksSince = 0;
  }
  const StepResult* step = stepToMend(record, "");
  standing.checked = true;
  standing.checksSince++;
  standing.score = record.score;
  standing.compiles = record.status == Status::Graded;
  standing.step = step != nullptr ? step->name : "";
  standing.obstacle = step != nullptr ? obstacleIn(*stepToShow(record, "")) : Obstacle();
  return standing;
}

Value toValue(const Standing& standing) {
  return Value::table()
      .set("checked", standing.checked)
      .set("compiles", standing.compiles)
      .set("step", standing.step)
      .set("score", standing.score)
      .set("best_score", standing.bestScore)
      .set("since", standing.since)
      .set("checks_since", standing.checksSince)
      .set("mistake", standing.obstacle.mistake)
      .set("rule", standing.obstacle.rule)
      .set("input", standing.obstacle.input);
}

Standing standingFrom(const Value& value) {
  return {value["checked"].flag(),
          value["compiles"].flag(),
          value["step"].text(),
          static_cast<int>(value["score"].integer()),
          static_cast<int>(value["best_score"].integer()),
          value["since"].integer(),
          value["checks_since"].count(),
          {value["mistake"].text(), value["rule"].text(), value["input"].text()}};
}

Value summaryOf(const std::vector<Standing>& standings, const Assignment& assignment,
                const Catalogue& catalogue) {
  size_t unchecked = 0;
  size_t unbuilt = 0;
  std::map<std::string, size_t> onStep;
  for (const Standing& standing : standings) {
    (!standing.checked ? unchecked : !standing.compiles ? unbuilt : onStep[standing.step])++;
  }
  Value steps = Value::list();
  for (const Step& step : assignment.steps) {
    if (!step.extraCredit) {
      steps.add(Value::table().set("name", step.name).set("students", onStep[step.name]));
    }
  }
  return Value::table()
      .set("students", standings.size())
      .set("unchecked", unchecked)
      .set("unbuilt", unbuilt)
      .set("steps", steps)
      .set("done", onStep[""])
      .set("obstacles", commonestObstacles(standings, catalogue));
}

}  // namespace fenkit
