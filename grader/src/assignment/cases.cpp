#include "assignment/cases.hpp"

namespace fenkit {
namespace {

// `usual` has the keys at the top of the file, which hold for each group that lacks them.
std::vector<Case> readGroup(const Table& group, const Table& usual, bool invalid,
                            const Assignment& assignment) {
  group.allowOnly(
      {"tag", "rule", "call", "input", "second", "values", "answer", "stdout", "stderr", "order"});
  const std::string call = group.text("call", usual.text("call", ""));
  const std::string input =
      group.has("input") || !usual.has("input") ? group.text("input") : usual.text("input");
  if (group.has("values") != contains(input, "{}")) {
    group.fail("`values` and a {} in `input` go together");
  }
  std::vector<Case> cases;
  for (const std::string& value : group.has("values") ? group.texts("values") : Strings{""}) {
    Case made = caseFrom(group, call, input, value, assignment);
    made.invalid = invalid;
    if (group.has("second")) {
      made.inputs.push_back(group.text("second"));
    }
    const Call& how = assignment.calls.at(call);
    for (const Channel channel : how.judged) {
      const std::string key = nameOf(channel);
      const std::string text = channel != Channel::Answer || group.has(key) ? group.text(key)
                               : invalid                                    ? usual.text("refusal")
                                                                            : how.usualAnswer;
      made.expected[channel] = replaceAll(text, "{}", value);
    }
    cases.push_back(std::move(made));
  }
  return cases;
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

// One case for each input of a program's desired output.
std::vector<Case> readTranscript(const Table& transcript, const Assignment& assignment,
                                 const KitReader& read) {
  transcript.allowOnly({"tag", "rule", "call", "inputs", "separator", "stdout", "stderr", "order"});
  const Strings inputs = splitLines(read(transcript.text("inputs")));
  const std::string separator = transcript.text("separator");
  const Strings out = sectionsOf(read(transcript.text("stdout")), separator);
  const Strings both = sectionsOf(read(transcript.text("order")), separator);
  if (out.size() != inputs.size() || both.size() != inputs.size()) {
    transcript.fail("the desired texts must have one section for each line of `inputs`");
  }
  std::vector<Case> cases;
  std::string allErrors;
  for (size_t i = 0; i < inputs.size(); i++) {
    const std::string errors = linesNotIn(both[i], out[i]);
    allErrors += errors;
    cases.push_back(caseFrom(transcript, transcript.text("call"), inputs[i], "", assignment));
    cases.back().expected = {
        {Channel::Stdout, out[i]}, {Channel::Stderr, errors}, {Channel::Order, both[i]}};
  }
  if (splitLines(allErrors) != splitLines(read(transcript.text("stderr")))) {
    transcript.fail("the text in `order` is not the texts in `stdout` and `stderr` together");
  }
  return cases;
}

}  // namespace

Case caseFrom(const Table& group, const std::string& call, const std::string& input,
              const std::string& value, const Assignment& assignment) {
  if (!assignment.calls.contains(call)) {
    group.fail("assignment.toml has no [[call]] named \"" + call + "\"");
  }
  Case made;
  made.call = call;
  made.tag = group.text("tag", "");
  made.rule = group.text("rule", "");
  made.inputs = {replaceAll(input, "{}", value)};
  if (contains(input, "{}") && input != "{}") {
    made.markStart = input.find("{}");
    made.markSize = value.size();
  }
  return made;
}

std::vector<Case> readCases(const Table& file, const Assignment& assignment,
                            const KitReader& read) {
  file.allowOnly({"call", "input", "refusal", "case", "invalid", "transcript"});
  std::vector<Case> cases;
  for (const bool invalid : {false, true}) {
    for (const Table& group : file.tables(invalid ? "invalid" : "case")) {
      append(cases, readGroup(group, file, invalid, assignment));
    }
  }
  if (file.has("transcript")) {
    append(cases, readTranscript(file.table("transcript"), assignment, read));
  }
  if (cases.empty()) {
    file.fail("there are no cases");
  }
  return cases;
}

}  // namespace fenkit
