#include "assignment/catalogue.hpp"

#include <fmt/format.h>

#include "assignment/fitted_cases.hpp"
#include "assignment/table.hpp"

namespace fenkit {
namespace {

const char* const kCommonFolder = "grader/cpp/";

// Matches the text as a program prints it, and as a string literal has it. Spaces at its end may
// have been forgiven.
std::string patternForText(const std::string& text) {
  static const Pattern special(R"([^\w\s\x80-\xff])");
  static const Pattern escapedInLiteral(R"(\\["\\]|\\.(*SKIP)(*FAIL))");
  static const Pattern lastSpaces(" +$");
  return lastSpaces.replace(escapedInLiteral.replace(special.replace(text, R"(\$0)"), R"(\\?$0)"),
                            " *");
}

class CatalogueReader {
 public:
  explicit CatalogueReader(const Assignment& assignment)
      : assignment_(assignment), steps_(assignment.stepNames()) {
    for (const Step& step : assignment.steps) {
      for (const CaseGroup& group : step.groups) {
        addOnce(tags_, group.tag);
      }
    }
    for (const auto& [name, text] : assignment.texts) {
      parts_[name] = patternForText(text);
    }
  }

  Catalogue read(const std::string& folder) {
    Catalogue catalogue;
    for (const auto& [path, text] : assignment_.catalogue) {
      if (!path.starts_with(folder)) {
        continue;
      }
      const Table file = Table::parse(text, path);
      file.allowOnly({"steps", "channels", "parts", "mistake", "error", "warning"});
      for (const auto& [name, source] : file.names("parts")) {
        parts_[name] = source;
      }
      for (const Table& table : file.tables("mistake")) {
        catalogue.mistakes.push_back(readMistake(table, file, path));
      }
      for (const Table& table : file.tables("error")) {
        catalogue.errors.push_back(readMessage(table, path));
      }
      for (const Table& table : file.tables("warning")) {
        catalogue.warnings.push_back(readMessage(table, path));
      }
    }
    std::stable_partition(catalogue.mistakes.begin(), catalogue.mistakes.end(),
                          [](const MistakeRule& rule) { return rule.goesFirst; });
    return catalogue;
  }

 private:
  // Braces after a backslash, as in \p{L}, are the pattern's own.
  std::string withParts(std::string source, const Table& table, size_t depth = 0) const {
    static const Pattern mention(R"((?<!\\|\\[gkopxNP])\{([A-Za-z_]\w*)\})");
    const auto mentions = mention.findAll(source);
    for (auto each = mentions.rbegin(); each != mentions.rend(); ++each) {
      const std::string name = (*each)[1].of(source);
      if (!parts_.contains(name)) {
        table.fail(fmt::format("{{{}}} is neither in [texts] nor in [parts]", name));
      }
      if (depth > parts_.size()) {
        table.fail(fmt::format("{{{}}} is made of itself", name));
      }
      source.replace((*each)[0].at, (*each)[0].size,
                     "(?:" + withParts(parts_.at(name), table, depth + 1) + ")");
    }
    return source;
  }

  std::optional<Pattern> readPattern(const Table& table, const std::string& key) const {
    return table.has(key) ? std::optional(table.patternFrom(withParts(table.text(key), table)))
                          : std::nullopt;
  }

  // A rule with no explanation shares that of the last rule of its name.
  Rule readRule(const Table& table, const std::string& path) {
    const std::string name = table.text("name");
    if (table.has("explanation") || !explanations_.contains(name)) {
      // Line breaks in the file are only there to keep it readable.
      explanations_[name] =
          withTexts(replaceAll(trim(table.text("explanation")), "\n", " "), assignment_);
    }
    const std::string onlyWith = table.text("only_with", "");
    if (!hasItem(Strings{"", "g++", "clang++"}, onlyWith)) {
      table.fail("`only_with` is g++ or clang++");
    }
    return {name,
            explanations_[name],
            fmt::format("{}, {} (number {} of that name)", path, name, ++counts_[path + name]),
            path.starts_with(kCommonFolder),
            table.texts("examples"),
            onlyWith};
  }

  MistakeRule readMistake(const Table& table, const Table& file, const std::string& path) {
    table.allowOnly({"name",     "explanation", "examples",  "steps",
                     "tags",     "accepts",     "refuses",   "ending",
                     "channels", "expected",    "actual",    "printed",
                     "rewrite",  "ignore",      "on_stderr", "only_after_others",
                     "all_of",   "none_of",     "source",    "first_failure",
                     "line",     "goes_first",  "at"});
    return {readRule(table, path),
            (table.has("steps") ? table : file).textsAmong("steps", steps_),
            table.textsAmong("tags", tags_),
            table.textsAmong("accepts", tags_),
            table.textsAmong("refuses", tags_),
            readPattern(table, "ending"),
            (table.has("channels") ? table : file)
                .textsAmong("channels", {"answer", "stdout", "stderr", "order"}),
            readPattern(table, "expected"),
            readPattern(table, "actual"),
            readPattern(table, "printed"),
            readLikeness(table, [&](const std::string& each) { return withParts(each, table); }),
            table.flag("on_stderr"),
            table.flag("only_after_others"),
            table.textsAmong("all_of", tags_),
            table.textsAmong("none_of", tags_),
            readPattern(table, "source"),
            table.flag("first_failure"),
            readPattern(table, "line"),
            table.flag("goes_first"),
            readPattern(table, "at")};
  }

  MessageRule readMessage(const Table& table, const std::string& path) {
    table.allowOnly({"name", "explanation", "examples", "only_with", "message", "line", "reach",
                     "keeps_suggestion", "elsewhere"});
    readPattern(table, "elsewhere");  // To refuse a malformed one now.
    return {readRule(table, path),
            table.patternFrom(withParts(table.text("message"), table)),
            readPattern(table, "line"),
            table.has("reach") ? std::optional(static_cast<size_t>(table.integer("reach", 0, 100)))
                               : std::nullopt,
            table.flag("keeps_suggestion"),
            withParts(table.text("elsewhere", ""), table)};
  }

  const Assignment& assignment_;
  Strings steps_;
  Strings tags_ = {"*"};
  Names parts_;  // The pattern that each {name} stands for.
  Names explanations_;
  std::map<std::string, int> counts_;
};

}  // namespace

Catalogue loadCatalogue(const Assignment& assignment) {
  return CatalogueReader(assignment).read("");
}

Catalogue loadCommonCatalogue(const Assignment& assignment) {
  return CatalogueReader(assignment).read(kCommonFolder);
}

}  // namespace fenkit
