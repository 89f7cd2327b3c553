#include "assignment/fitted_cases.hpp"

namespace fenkit {
namespace {

// Stands for `{}` once the names are filled in, since a named text may have braces of its own.
constexpr char kValueSlot = '\x01';
constexpr int kMaxNameDepth = 8;

std::string filled(std::string_view text, const Names& parts, const Names& texts, int depth = 0) {
  std::string result;
  while (true) {
    const size_t close = text.find('}');
    if (close == std::string_view::npos) {
      return result.append(text);
    }
    const size_t open = text.rfind('{', close);
    const std::string name(open < close ? text.substr(open + 1, close - open - 1) : "}");
    if (name.empty()) {
      result.append(text.substr(0, open)) += kValueSlot;
    } else if (parts.contains(name) && depth < kMaxNameDepth) {
      result.append(text.substr(0, open)) += filled(parts.at(name), parts, texts, depth + 1);
    } else if (texts.contains(name)) {
      result.append(text.substr(0, open)) += texts.at(name);
    } else {
      result.append(text.substr(0, close + 1));
    }
    text.remove_prefix(close + 1);
  }
}

std::string withValue(std::string text, const std::string& value) {
  for (size_t at = text.find(kValueSlot); at != std::string::npos;
       at = text.find(kValueSlot, at + value.size())) {
    text.replace(at, 1, value);
  }
  return text;
}

Strings allWithValue(Strings texts, const std::string& value) {
  for (std::string& text : texts) {
    text = withValue(std::move(text), value);
  }
  return texts;
}

// `wanted`, completed from the base input that has the most of it. An accepted one is better.
Names partsFor(Names wanted, const std::vector<Names>& bases, const std::vector<bool>& accepted) {
  const Names* best = nullptr;
  int bestFit = -1;
  for (size_t i = 0; i < bases.size(); i++) {
    int fit = i < accepted.size() && accepted[i] ? 1 : 0;
    for (const auto& [name, text] : wanted) {
      const auto part = bases[i].find(name);
      fit += part != bases[i].end() && part->second == text ? 2 : 0;
    }
    if (fit > bestFit) {
      bestFit = fit;
      best = &bases[i];
    }
  }
  if (best != nullptr) {
    wanted.insert(best->begin(), best->end());
  }
  return wanted;
}

FittedGroup fitted(const CaseGroup& group, const Assignment& assignment,
                   const std::vector<bool>& accepted) {
  const std::vector<Names> none;
  const std::vector<Names>& bases = group.usesBaseInput ? assignment.baseInputs.all : none;
  Names parts = partsFor(group.with, bases, accepted);
  if (!contains(parts[group.field], "{}")) {
    parts[group.field] = "{}";
  }
  FittedGroup result{&group, &assignment.calls.at(group.call), {}, {}, {}};
  for (const std::string& input : group.inputs) {
    result.inputs.push_back(result.call->kind != Call::Kind::Described
                                ? input
                                : filled(input, parts, assignment.texts));
  }
  for (const auto& [channel, text] : group.expected) {
    result.expected[channel] = group.expectedAsIs ? text : filled(text, parts, assignment.texts);
  }
  if (group.usesBaseInput) {
    Names others = group.with;
    others.erase(group.field);
    result.prerequisites = result.inputs;
    result.prerequisites[0] =
        filled(assignment.baseInputs.input, partsFor(others, bases, accepted), assignment.texts);
  }
  return result;
}

}  // namespace

Strings Case::inputs() const {
  return allWithValue(group->inputs, *value);
}

Strings Case::prerequisites() const {
  return allWithValue(group->prerequisites, *value);
}

std::string Case::expected(Channel channel) const {
  return withValue(group->expected.at(channel), *value);
}

std::optional<size_t> Case::valueOffset() const {
  const size_t at = group->inputs.empty() ? std::string::npos : group->inputs[0].find(kValueSlot);
  return at == std::string::npos || group->inputs[0].size() == 1 ? std::nullopt : std::optional(at);
}

Strings baseInputTexts(const Assignment& assignment) {
  Strings inputs;
  for (const Names& base : assignment.baseInputs.all) {
    inputs.push_back(filled(assignment.baseInputs.input, base, assignment.texts));
  }
  return inputs;
}

std::vector<Case> fitCases(const Assignment& assignment, const std::vector<CaseGroup>& groups,
                           const std::vector<bool>& accepted) {
  std::vector<Case> cases;
  for (const CaseGroup& group : groups) {
    const auto shared = std::make_shared<const FittedGroup>(fitted(group, assignment, accepted));
    for (const std::string& value : group.values) {
      cases.push_back({shared, &value});
    }
  }
  return cases;
}

Case caseOnItsOwn(CaseGroup group, const Call& call) {
  static const std::string noValue;
  const auto both = std::make_shared<std::pair<CaseGroup, FittedGroup>>();
  both->second = {&both->first, &call, group.inputs, group.expected, {}};
  both->first = std::move(group);
  return {{both, &both->second}, &noValue};
}

std::string withTexts(const std::string& text, const Assignment& assignment) {
  return withValue(filled(text, {}, assignment.texts), "{}");
}

}  // namespace fenkit
