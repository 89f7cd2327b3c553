#include "assignment/catalogue.hpp"

#include "assignment/table.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

void requireAmong(const Table& table, const std::string& key, const Strings& known) {
  for (const std::string& item : table.texts(key)) {
    if (!hasItem(known, item)) {
      table.fail(std::string("`").append(key).append("` has the unknown value ").append(item));
    }
  }
}

// Line breaks in the file are only there to keep it readable.
std::string explanationIn(const Table& table) {
  return replaceAll(trim(table.text("explanation")), "\n", " ");
}

MistakeRule readMistakeRule(const Table& table, const Strings& stepNames, const Strings& tags) {
  table.allowOnly({"name", "explanation", "steps", "tags", "ending", "channels", "expected",
                   "actual", "printed", "rewrite", "ignore", "on_stderr", "all_of", "none_of",
                   "source", "first_failure"});
  requireAmong(table, "steps", stepNames);
  requireAmong(table, "channels", {"answer", "stdout", "stderr", "order"});
  requireAmong(table, "ignore", {"case", "line-order", "character-order"});
  for (const char* key : {"tags", "all_of", "none_of"}) {
    requireAmong(table, key, tags);
  }
  MistakeRule rule;
  rule.name = table.text("name");
  rule.explanation = explanationIn(table);
  rule.steps = table.texts("steps");
  rule.tags = table.texts("tags");
  rule.ending = table.optionalPattern("ending");
  rule.channels = table.texts("channels");
  rule.expected = table.optionalPattern("expected");
  rule.actual = table.optionalPattern("actual");
  rule.printed = table.optionalPattern("printed");
  for (const Strings& row : table.rows("rewrite")) {
    if (row.size() != 2) {
      table.fail("each row of `rewrite` is a pattern and its replacement");
    }
    try {
      rule.rewrites.emplace_back(Pattern(row[0]), row[1]);
    } catch (const GraderFault& fault) {
      table.fail(fault.what());
    }
  }
  rule.ignored = table.texts("ignore");
  rule.onStderr = table.flag("on_stderr");
  rule.allOf = table.texts("all_of");
  rule.noneOf = table.texts("none_of");
  rule.source = table.optionalPattern("source");
  rule.firstFailure = table.flag("first_failure");
  return rule;
}

MessageRule readMessageRule(const Table& table) {
  table.allowOnly({"name", "explanation", "message", "line"});
  return {table.text("name"), explanationIn(table), table.pattern("message"),
          table.optionalPattern("line")};
}

}  // namespace

Catalogue loadCatalogue(const Assignment& assignment) {
  Strings stepNames;
  Strings tags = {"*"};
  for (const Step& step : assignment.steps) {
    stepNames.push_back(step.name);
    for (const Case& each : step.cases) {
      addOnce(tags, each.tag);
    }
  }
  Catalogue catalogue;
  for (const auto& [name, text] : assignment.catalogue) {
    const Table file = Table::parse(text, "grader/assignment/mistakes/" + name);
    file.allowOnly({"mistake", "error", "warning"});
    for (const Table& table : file.tables("mistake")) {
      catalogue.mistakes.push_back(readMistakeRule(table, stepNames, tags));
    }
    for (const Table& table : file.tables("error")) {
      catalogue.errors.push_back(readMessageRule(table));
    }
    for (const Table& table : file.tables("warning")) {
      catalogue.warnings.push_back(readMessageRule(table));
    }
  }
  return catalogue;
}

}  // namespace fenkit
