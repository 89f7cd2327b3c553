#include "assignment/catalogue.hpp"

#include <fmt/format.h>

#include "assignment/frames.hpp"
#include "assignment/table.hpp"

namespace fenkit {
namespace {

class CatalogueReader {
 public:
  explicit CatalogueReader(const Assignment& assignment)
      : assignment_(assignment), steps_(assignment.stepNames()) {
    for (const Step& step : assignment.steps) {
      for (const CaseGroup& group : step.groups) {
        addOnce(tags_, group.tag);
      }
    }
  }

  Catalogue read() {
    Catalogue catalogue;
    for (const auto& [path, text] : assignment_.catalogue) {
      const Table file = Table::parse(text, path);
      file.allowOnly({"mistake", "error", "warning"});
      for (const Table& table : file.tables("mistake")) {
        catalogue.mistakes.push_back(readMistake(table, path));
      }
      for (const Table& table : file.tables("error")) {
        catalogue.errors.push_back(readMessage(table, path));
      }
      for (const Table& table : file.tables("warning")) {
        catalogue.warnings.push_back(readMessage(table, path));
      }
    }
    return catalogue;
  }

 private:
  // A rule with no explanation shares that of the last rule of its name.
  Rule readRule(const Table& table, const std::string& path) {
    const std::string name = table.text("name");
    if (table.has("explanation") || !explanations_.contains(name)) {
      // Line breaks in the file are only there to keep it readable.
      explanations_[name] =
          withTexts(replaceAll(trim(table.text("explanation")), "\n", " "), assignment_);
    }
    return {name, explanations_[name],
            fmt::format("{}, {} (number {} of that name)", path, name, ++counts_[path + name])};
  }

  MistakeRule readMistake(const Table& table, const std::string& path) {
    table.allowOnly({"name", "explanation", "steps", "tags", "ending", "channels", "expected",
                     "actual", "printed", "rewrite", "ignore", "on_stderr", "only_after_others",
                     "all_of", "none_of", "source", "first_failure"});
    return {readRule(table, path),
            table.textsAmong("steps", steps_),
            table.textsAmong("tags", tags_),
            table.optionalPattern("ending"),
            table.textsAmong("channels", {"answer", "stdout", "stderr", "order"}),
            table.optionalPattern("expected"),
            table.optionalPattern("actual"),
            table.optionalPattern("printed"),
            readLikeness(table),
            table.flag("on_stderr"),
            table.flag("only_after_others"),
            table.textsAmong("all_of", tags_),
            table.textsAmong("none_of", tags_),
            table.optionalPattern("source"),
            table.flag("first_failure")};
  }

  MessageRule readMessage(const Table& table, const std::string& path) {
    table.allowOnly({"name", "explanation", "message", "line", "reach"});
    return {readRule(table, path), table.pattern("message"), table.optionalPattern("line"),
            static_cast<size_t>(table.integer("reach", 0, 100, 0))};
  }

  const Assignment& assignment_;
  Strings steps_;
  Strings tags_ = {"*"};
  Names explanations_;
  std::map<std::string, int> counts_;
};

}  // namespace

Catalogue loadCatalogue(const Assignment& assignment) {
  return CatalogueReader(assignment).read();
}

}  // namespace fenkit
