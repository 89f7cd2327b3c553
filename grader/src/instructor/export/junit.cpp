#include "instructor/export/junit.hpp"

#include <fmt/format.h>

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "report/text_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {

// XML has no way to write most control characters, so all text goes through printable() first.
std::string junitXml(const Record& record, const std::string& name) {
  pugi::xml_document document;
  document.append_child(pugi::node_declaration).append_attribute("version") = "1.0";
  document.first_child().append_attribute("encoding") = "UTF-8";
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  const std::string suiteName = printable(name);
  std::map<std::string, size_t> counts;
  const auto addCase = [&](const std::string& caseName, const std::string& outcome,
                           const std::string& message, const std::string& detail) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = printable(caseName).c_str();
    test.append_attribute("classname") = suiteName.c_str();
    test.append_attribute("time") = 0;
    counts["tests"]++;
    if (!outcome.empty()) {
      pugi::xml_node reason = test.append_child(outcome.c_str());
      reason.append_attribute("message") = printable(message).c_str();
      reason.text() = printableLines(detail).c_str();
      counts[outcome]++;
    }
  };

  if (!hasBeenGraded(record.status)) {
    addCase("submission", "error", nameOf(record.status), record.message);
  }
  if (record.buildError && !record.setAside.empty()) {  // Every step may pass without those lines.
    addCase("compiles", "failure", record.message, buildErrorText(*record.buildError, {}));
  }
  for (const StepResult& step : record.steps) {
    // Extra credit that is not earned should not turn a build red.
    const char* const outcome = step.status == StepStatus::Passed ? ""
                                : step.status == StepStatus::Failed && !step.extraCredit
                                    ? "failure"
                                    : "skipped";
    addCase(step.name, outcome, fmt::format("{} of {} points", step.score, step.maxScore),
            stepDetail(step, {}));
  }
  suite.append_attribute("name") = suiteName.c_str();
  suite.append_attribute("tests") = counts["tests"];
  suite.append_attribute("failures") = counts["failure"];
  suite.append_attribute("errors") = counts["error"];
  suite.append_attribute("skipped") = counts["skipped"];
  suite.append_attribute("time") = 0;
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace fenkit
