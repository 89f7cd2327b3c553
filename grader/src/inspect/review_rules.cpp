#include "inspect/review_rules.hpp"

#include "assignment/table.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// `code` with either the functions' bodies or all the rest turned into spaces. That of main() runs
// once, so it counts as neither.
std::string keepingOnly(bool bodies, const std::string& code) {
  static const Pattern anyByte(R"([^\n])");
  const std::string blank = anyByte.replace(code, " ");
  std::string kept = bodies ? blank : code;
  for (const Function& function : outlineOf(code).functions) {
    const Span body = function.body.span;
    kept.replace(body.at, body.size, body.of(bodies && function.name != "main" ? code : blank));
  }
  return kept;
}

}  // namespace

std::vector<ReviewRule> readReviewRules(const std::string& toml) {
  const Table file = Table::parse(toml, "grader/cpp/review.toml");
  file.allowOnly({"remark"});
  std::vector<ReviewRule> rules;
  for (const Table& table : file.tables("remark")) {
    table.allowOnly({"name", "advice", "warning", "code", "where", "tidy", "leak", "only_if"});
    const std::string where = table.text("where", "");
    if (!hasItem({"", "function", "header"}, where)) {
      table.fail("`where` must be function or header");
    }
    rules.push_back({table.text("name"), table.text("advice"), table.optionalPattern("warning"),
                     table.optionalPattern("code"), where, table.texts("tidy"), table.flag("leak"),
                     table.optionalPattern("only_if")});
  }
  return rules;
}

size_t firstLineWithCode(const ReviewRule& rule, const std::string& name,
                         const std::string& source) {
  if (!rule.code || (rule.where == "header" && isSourceName(name))) {
    return 0;
  }
  std::string code = withoutCommentsOrLiterals(source);
  code = rule.where.empty() ? code : keepingOnly(rule.where == "function", code);
  const std::vector<std::vector<Span>> found = rule.code->findAll(code);
  return found.empty()
             ? 0
             : 1 + static_cast<size_t>(std::count(code.data(), code.data() + found[0][0].at, '\n'));
}

}  // namespace fenkit
