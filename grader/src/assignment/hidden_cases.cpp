// Makes fresh inputs from the grammar in solutions/hidden.toml.
#include "assignment/cases.hpp"
#include "assignment/secrets.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr int kMaxDraws = 200;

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
const CaseGroup& visibleTwin(const Table& table, const Assignment& assignment) {
  const std::string stepName = table.text("step");
  const std::string tag = table.text("tag");
  for (const Step& step : assignment.steps) {
    for (const CaseGroup& visible : step.groups) {
      if (step.name == stepName && visible.tag == tag) {
        return visible;
      }
    }
  }
  table.fail("the step " + stepName + " has no visible case with the tag " + tag);
}

bool isVisible(const std::string& value, const Step& step) {
  return std::ranges::any_of(step.groups,
                             [&](const CaseGroup& group) { return hasItem(group.values, value); });
}

CaseGroup drawCase(const Table& table, Grammar& grammar, const Assignment& assignment) {
  CaseGroup made = visibleTwin(table, assignment);
  made.hidden = true;
  made.generated = false;
  const bool ownTexts = table.has("input") || table.has("inputs");
  made.inputs = inputsIn(table, made.inputs);
  std::string value;
  for (size_t i = 0; i < made.inputs.size(); i++) {
    made.inputs[i] = ownTexts || i > 0 ? grammar.expand(made.inputs[i]) : made.inputs[i];
    value = i == 0 ? grammar.expand(table.text("value", ownTexts ? "" : made.values[0])) : value;
  }
  // An invalid value that students have seen would not tell a rule from a list.
  const Step& step = assignment.step(table.text("step"));
  for (int tries = 0; !made.field.empty() && made.invalid && isVisible(value, step); tries++) {
    if (tries == kMaxDraws) {
      table.fail("`value` gives nothing but visible values");
    }
    value = grammar.expand(table.text("value"));
  }
  made.values = {value};
  for (const auto& [name, text] : table.names("with")) {
    made.with[name] = grammar.expand(text);
  }
  if (table.flag("from_reference")) {
    made.expected.clear();
  }
  return made;
}

}  // namespace

GroupsByStep generateHiddenCases(const Assignment& assignment, uint64_t seed) {
  const std::string name = "solutions/hidden.toml";
  const fs::path path = assignment.home / name;
  if (!fs::exists(path)) {
    return {};
  }
  const Table file =
      Table::parse(inCurrentFormat(assignment.format, name, decodeText(readFile(path)).text), name);
  file.allowOnly({"grammar", "cases"});
  Grammar grammar(file.table("grammar"), seed);
  GroupsByStep cases;
  for (const Table& table : file.tables("cases")) {
    table.allowOnly(
        {"step", "tag", "count", "input", "second", "inputs", "value", "with", "from_reference"});
    for (int left = table.integer("count", 1, 1000); left > 0; left--) {
      cases[table.text("step")].push_back(drawCase(table, grammar, assignment));
    }
  }
  return cases;
}

}  // namespace fenkit
