#include "assignment/cases.hpp"

#include <set>

#include "assignment/fitted_cases.hpp"

namespace fenkit {
namespace {

std::string callIn(const Table& table, const std::string& usual, const Assignment& assignment) {
  std::string call = table.text("call", usual);
  if (!assignment.calls.contains(call)) {
    table.fail("assignment.toml has no [[call]] named \"" + call + "\"");
  }
  return call;
}

// Values that come close to the valid ones, as the group describes them.
Strings generatedValues(const Table& group, const Strings& valid) {
  Strings values;
  for (const std::string& form : group.texts("each_character")) {
    for (char character = '!'; character <= '~'; character++) {
      values.push_back(replaceAll(form, "{}", {&character, 1}));
    }
  }
  for (const std::string& way : group.textsAmong("from_valid", {"doubled", "cut", "joined"})) {
    for (size_t i = 0; i < valid.size(); i++) {
      const std::string& value = valid[i];
      const std::string& next = valid[(i + 1) % valid.size()];
      if (way == "doubled") {
        values.push_back(value + value);
      } else if (way == "joined") {
        append(values, {value + next, next + value, value + valid[0], valid[0] + value});
      } else if (value.size() > 1) {
        append(values, {value.substr(1), value.substr(0, value.size() - 1)});
      }
    }
  }
  return values;
}

// Finds out whether the group needs a base input, and that each of its names means something.
void checkNames(const Table& table, const Assignment& assignment, CaseGroup& group) {
  Strings texts = group.inputs;
  for (const auto& [channel, text] : group.expected) {
    texts.push_back(text);
  }
  for (const auto& [name, text] : group.with) {
    texts.push_back(text);
  }
  if (table.has("values") != contains(join(texts, " "), "{}") && group.field.empty()) {
    table.fail("`values` and a {} in `input` go together");
  }
  static const Pattern aName(R"(\{([a-z_]+)\})");
  for (const std::string& piece : split(replaceAll(join(texts, " "), "}", "}\n"), '\n')) {
    const std::string name = aName.search(piece).value_or(Strings(2))[1];
    if (!assignment.baseInputs.all.empty() && assignment.baseInputs.all[0].contains(name)) {
      group.usesBaseInput = true;
    } else if (!name.empty() && !assignment.texts.contains(name) && !group.with.contains(name)) {
      table.fail("{" + name + "} is in neither [texts] nor [frame] of assignment.toml");
    }
  }
}

// `file` has the keys that hold for each group that lacks them.
CaseGroup readGroup(const Table& table, const Table& file, bool invalid,
                    const Assignment& assignment) {
  table.allowOnly({"tag", "rule", "call", "input", "second", "inputs", "with", "for_each", "values",
                   "each_character", "from_valid", "except", "answer", "stdout", "stderr",
                   "order"});
  CaseGroup group;
  group.call = callIn(table, file.text("call", ""), assignment);
  group.tag = table.text("tag", "");
  group.rule = withTexts(table.text("rule", ""), assignment);
  group.invalid = invalid;
  group.generated = table.has("each_character") || table.has("from_valid");
  group.field = file.text("field", "");
  group.with = table.names("with");
  const std::string usualInput = file.text("input", assignment.baseInputs.input);
  group.inputs = inputsIn(table, usualInput.empty() ? Strings{} : Strings{usualInput});
  group.values = table.has("values") || group.generated ? table.texts("values") : Strings{""};
  const Call& call = assignment.calls.at(group.call);
  for (const Channel channel : call.judged) {
    const std::string key = nameOf(channel);
    group.expected[channel] = table.has(key)               ? table.text(key)
                              : file.has(key)              ? file.text(key)
                              : channel != Channel::Answer ? table.text(key)
                              : invalid                    ? file.text("refusal")
                                                           : call.usualAnswer;
  }
  checkNames(table, assignment, group);
  return group;
}

// A copy of the group for each text that the base inputs have for `part`.
std::vector<CaseGroup> copiesFor(const std::string& part, const CaseGroup& group,
                                 const BaseInputs& bases) {
  std::vector<CaseGroup> copies;
  std::set<std::string> seen;
  for (const Names& base : bases.all) {
    if (base.contains(part) && seen.insert(base.at(part)).second) {
      copies.emplace_back(group).with[part] = base.at(part);
    }
  }
  return copies;
}

// The text after the first separator line, cut after each further one.
Strings sectionsOf(const std::string& text, const std::string& separator) {
  Strings sections;
  std::string section;
  for (const std::string& line : splitLines(text)) {
    section += line + "\n";
    if (line == separator) {
      sections.push_back(std::exchange(section, ""));
    }
  }
  return sections.empty() ? sections : Strings(sections.begin() + 1, sections.end());
}

std::string linesNotIn(const std::string& whole, const std::string& part) {
  const Strings partLines = splitLines(part);
  size_t matched = 0;
  std::string rest;
  for (const std::string& line : splitLines(whole)) {
    if (matched < partLines.size() && line == partLines[matched]) {
      matched++;
    } else {
      rest += line + "\n";
    }
  }
  return rest;
}

// One case for each input of a program's desired output, each a kind of its own.
std::vector<CaseGroup> readTranscript(const Table& transcript, const Assignment& assignment,
                                      const KitReader& read) {
  transcript.allowOnly({"tag", "rule", "call", "inputs", "separator", "stdout", "stderr", "order"});
  const Strings inputs = splitLines(read(transcript.text("inputs")));
  const std::string separator = transcript.text("separator");
  const Strings out = sectionsOf(read(transcript.text("stdout")), separator);
  const Strings both = sectionsOf(read(transcript.text("order")), separator);
  if (out.size() != inputs.size() || both.size() != inputs.size()) {
    transcript.fail("the desired texts must have one section for each line of `inputs`");
  }
  std::vector<CaseGroup> groups(inputs.size());
  std::string allErrors;
  for (size_t i = 0; i < inputs.size(); i++) {
    const std::string errors = linesNotIn(both[i], out[i]);
    allErrors += errors;
    groups[i].call = callIn(transcript, "", assignment);
    groups[i].tag = transcript.text("tag", "");
    groups[i].rule = transcript.text("rule", "");
    groups[i].inputs = {inputs[i]};
    groups[i].values = {"{}"};  // So that a {} in the input stands for itself.
    groups[i].expectedAsIs = true;
    groups[i].expected = {
        {Channel::Stdout, out[i]}, {Channel::Stderr, errors}, {Channel::Order, both[i]}};
  }
  if (splitLines(allErrors) != splitLines(read(transcript.text("stderr")))) {
    transcript.fail("the text in `order` is not the texts in `stdout` and `stderr` together");
  }
  return groups;
}

}  // namespace

Strings inputsIn(const Table& table, Strings usual) {
  if (table.has("inputs")) {
    return table.texts("inputs");
  }
  if (table.has("input") || usual.empty()) {
    usual = {table.text("input")};
  }
  if (table.has("second")) {
    usual = {usual[0], table.text("second")};
  }
  return usual;
}

void readCases(const Table& file, const Assignment& assignment, const KitReader& read, Step& step) {
  file.allowOnly({"call", "input", "field", "refusal", "stdout", "case", "invalid", "transcript"});
  step.refusal = withTexts(file.text("refusal", ""), assignment);
  Strings valid;
  for (const bool invalid : {false, true}) {
    for (const Table& table : file.tables(invalid ? "invalid" : "case")) {
      CaseGroup group = readGroup(table, file, invalid, assignment);
      append(valid, invalid ? Strings{} : group.values);
      Strings left = table.texts("except");
      append(left, valid);
      std::set<std::string> taken(left.begin(), left.end());
      for (std::string& value : generatedValues(table, valid)) {
        if (taken.insert(value).second) {
          group.values.push_back(std::move(value));
        }
      }
      const std::vector<CaseGroup> copies =
          table.has("for_each") ? copiesFor(table.text("for_each"), group, assignment.baseInputs)
                                : std::vector{group};
      if (copies.empty()) {
        table.fail("`for_each` must name a part of [frame] in assignment.toml");
      }
      append(step.groups, copies);
    }
  }
  if (file.has("transcript")) {
    append(step.groups, readTranscript(file.table("transcript"), assignment, read));
  }
  if (step.groups.empty()) {
    file.fail("there are no cases");
  }
}

}  // namespace fenkit
