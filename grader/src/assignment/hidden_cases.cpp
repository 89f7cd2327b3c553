// Makes fresh inputs from the grammar in solutions/hidden.toml.
#include "assignment/cases.hpp"
#include "assignment/secrets.hpp"

namespace fenkit {
namespace {

class Grammar {
 public:
  Grammar(Table rules, uint64_t seed) : rules_(std::move(rules)), state_(seed) {}

  // Replaces each <name> by one of its alternatives, chosen at random.
  std::string expand(std::string_view text, int depth = 0) {
    const size_t open = text.find('<');
    const size_t close = text.find('>', open);
    if (close == std::string_view::npos) {
      return std::string(text);
    }
    const std::string name(text.substr(open + 1, close - open - 1));
    const Strings choices = rules_.texts(name);
    if (choices.empty() || depth > 50) {
      rules_.fail("<" + name + (choices.empty() ? "> has no alternatives" : "> never ends"));
    }
    const std::string chosen = expand(choices[next() % choices.size()], depth + 1);
    return std::string(text.substr(0, open)) + chosen + expand(text.substr(close + 1), depth);
  }

 private:
  // Knuth's 64-bit congruential generator: a seed must mean the same with every library.
  uint64_t next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return state_ >> 33U;
  }

  Table rules_;
  uint64_t state_;
};

// Hidden cases test no rule that a visible case does not.
const Case& visibleTwin(const Table& group, const Assignment& assignment) {
  const std::string stepName = group.text("step");
  const std::string tag = group.text("tag");
  for (const Step& step : assignment.steps) {
    for (const Case& visible : step.cases) {
      if (step.name == stepName && visible.tag == tag) {
        return visible;
      }
    }
  }
  group.fail("the step " + stepName + " has no visible case with the tag " + tag);
}

}  // namespace

CasesByStep generateHiddenCases(const Assignment& assignment, uint64_t seed) {
  const fs::path path = assignment.solutionsFolder() / "hidden.toml";
  if (!fs::exists(path)) {
    return {};
  }
  const Table file = Table::parse(readFile(path), "solutions/hidden.toml");
  file.allowOnly({"grammar", "cases"});
  Grammar grammar(file.table("grammar"), seed);
  CasesByStep cases;
  for (const Table& group : file.tables("cases")) {
    group.allowOnly({"step", "tag", "count", "input", "value", "second"});
    const Case& twin = visibleTwin(group, assignment);
    for (int left = group.integer("count", 1, 1000); left > 0; left--) {
      const std::string input = grammar.expand(group.text("input"));
      const std::string value = grammar.expand(group.text("value", ""));
      Case made = caseFrom(group, twin.call, input, value, assignment);
      if (group.has("second")) {
        made.inputs.push_back(grammar.expand(group.text("second")));
      }
      made.rule = twin.rule;
      made.invalid = twin.invalid;
      made.hidden = true;
      cases[group.text("step")].push_back(std::move(made));
    }
  }
  return cases;
}

}  // namespace fenkit
