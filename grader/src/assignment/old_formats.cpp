#include "assignment/old_formats.hpp"

#include <sstream>

#include "assignment/table.hpp"
#include "assignment/toml_library.hpp"

namespace fenkit {
namespace {

std::vector<toml::table*> tablesUnder(toml::table& file, const char* key) {
  std::vector<toml::table*> tables;
  for (size_t i = 0; file[key][i].is_table(); i++) {
    tables.push_back(file[key][i].as_table());
  }
  return tables;
}

void upgradeManifest(toml::table& file) {
  file.insert("weigh_each_case", true);
  file.insert("thorough_verify", false);
  for (toml::table* step : tablesUnder(file, "step")) {
    if ((*step)["one_process"].value_or(false)) {
      step->insert_or_assign("whole_run", true);
    }
    step->erase("one_process");
  }
}

// A {name} that meant nothing stood for itself.
void upgradeCases(toml::table& file, const std::string& text) {
  static const Pattern aName(R"(\{([a-z_]+)\})");
  toml::table names;
  for (const std::vector<Span>& match : aName.findAll(text)) {
    names.insert(match[1].of(text), match[0].of(text));
  }
  for (const char* key : {"case", "invalid"}) {
    for (toml::table* group : tablesUnder(file, key)) {
      group->insert("with", names);
    }
  }
}

// So it did in a pattern.
void escapeNames(toml::value<std::string>* pattern) {
  static const Pattern aName(R"((?<!\\|\\[gkopxNP])\{[A-Za-z_]\w*\})");
  if (pattern != nullptr) {
    *pattern = aName.replace(**pattern, R"(\$0)");
  }
}

void upgradeCatalogue(toml::table& file) {
  for (const char* kind : {"mistake", "error", "warning"}) {
    for (toml::table* rule : tablesUnder(file, kind)) {
      for (const char* key :
           {"ending", "expected", "actual", "printed", "source", "message", "line"}) {
        escapeNames((*rule)[key].as_string());
      }
      for (size_t i = 0; (*rule)["rewrite"][i]; i++) {
        escapeNames((*rule)["rewrite"][i][0].as_string());
      }
      if (rule->contains("message")) {
        rule->insert("keeps_suggestion", true);
      }
    }
  }
}

}  // namespace

std::string inCurrentFormat(int format, const std::string& path, const std::string& text) {
  if (format == kAssignmentFormat || !path.ends_with(".toml")) {
    return text;
  }
  Table::parse(text, path);  // It names the line of a file that is not TOML.
  toml::table file = toml::parse(text);
  if (path == "grader/assignment/assignment.toml") {
    upgradeManifest(file);
  } else if (path.starts_with("grader/assignment/cases/")) {
    upgradeCases(file, text);
  } else if (path.starts_with("grader/assignment/mistakes/")) {
    upgradeCatalogue(file);
  } else if (path == "solutions/hidden.toml") {
    for (toml::table* cases : tablesUnder(file, "cases")) {
      cases->insert("from_reference", true);
    }
  } else {
    return text;
  }
  std::ostringstream upgraded;
  upgraded << toml::toml_formatter(file, toml::format_flags::none);
  return upgraded.str();
}

}  // namespace fenkit
