// The catalogue's rules, on messages and outputs that need no compiler.
#include "judge/build_errors.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Catalogue catalogueOf(const std::string& rules, const Names& texts = {}) {
  Assignment assignment;
  assignment.texts = texts;
  assignment.catalogue["rules.toml"] = rules;
  return loadCatalogue(assignment);
}

std::string ruleWithActual(const std::string& pattern) {
  return "[[mistake]]\nname = 'a'\nexplanation = 'b'\nactual = '" + pattern + "'\n";
}

TEST(KnownMistakes, ATextInAPatternMatchesItselfAlone) {
  const Names texts = {{"odd", R"(Non (é): "a\b" {2}.* )"}};
  const Pattern pattern = *catalogueOf(ruleWithActual("^{odd}$"), texts).mistakes[0].actual;
  EXPECT_TRUE(pattern.foundIn(R"(Non (é): "a\b" {2}.* )"));
  EXPECT_TRUE(pattern.foundIn(R"(Non (é): \"a\\b\" {2}.*)"));
  EXPECT_FALSE(pattern.foundIn(R"(Non (é): "a\b" {2}xx )"));
}

TEST(KnownMistakes, PartsNestAndOtherBracesKeepTheirMeaning) {
  const Catalogue catalogue = catalogueOf(
      "[parts]\na = '{b}{2}'\nb = 'x|{y}'\n" + ruleWithActual(R"(^{a}\p{L}$)"), {{"y", "."}});
  EXPECT_TRUE(catalogue.mistakes[0].actual->foundIn("x.q"));
  EXPECT_FALSE(catalogue.mistakes[0].actual->foundIn("xxxq"));
}

TEST(KnownMistakes, AnUnknownOrCircularPartIsNamed) {
  EXPECT_TRUE(says(messageOf<GraderFault>([] { catalogueOf(ruleWithActual("{tpyo}")); }),
                   "rules.toml, [[mistake]] a: {tpyo} is neither"));
  EXPECT_TRUE(says(
      messageOf<GraderFault>([] { catalogueOf("[parts]\na = '{a}'\n" + ruleWithActual("{a}")); }),
      "{a} is made of itself"));
}

TEST(KnownMistakes, ANewerCompilersWordsAreKnownToo) {
  const std::vector<Warning> warnings = usefulWarnings(
      "a.cpp:1:9: warning: multi-character literal with 5 characters exceeds 'int' size of 4 "
      "bytes\n",
      {{"a.cpp", "int n = 'white';"}}, loadCatalogue(chess()));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].mistake.name, "several-characters");
}

TEST(KnownMistakes, TheCompilersGuessIsShownOnlyWhereNoRuleKnowsBetter) {
  const auto shownFor = [](const std::string& name) {
    const Files files = {{"a.cpp", "return " + name + "(message);"}};
    return explainBuildError("a.cpp:1:8: error: '" + name +
                                 "' was not declared in this scope; did you mean 'wcsstr'?\n",
                             files, files, loadCatalogue(chess()))
        .message;
  };
  EXPECT_EQ(shownFor("c_str"), "'c_str' was not declared in this scope");
  EXPECT_TRUE(says(shownFor("wcstr"), "did you mean 'wcsstr'?"));
}

TEST(KnownMistakes, AMissingDestructorIsShownWhereItIsDeclared) {
  const Files files = {{"a.hpp", "struct A {\n  A();\n  ~A();\n};\n"}};
  EXPECT_EQ(explainBuildError("undefined reference to `A::~A()'\n", files, files, {}).place.line,
            3U);
}

TEST(KnownMistakes, TheCommonRulesKnowNothingOfTheAssignment) {
  const Pattern word("(?i)chess|scanner|\\bfen\\b|InvalidFen|board|castl");
  size_t files = 0;
  for (const auto& [path, text] : chess().catalogue) {
    if (path.starts_with("grader/cpp/")) {
      files++;
      EXPECT_EQ(word.search(replaceAll(text, "keyboard", "")), std::nullopt) << path;
    }
  }
  EXPECT_GT(files, 0U);
}

}  // namespace
}  // namespace fenkit
