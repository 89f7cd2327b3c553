#include "judge/build_errors.hpp"
#include "judge/verdict.hpp"
#include "report/text_report.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

std::string shownDifference(const std::string& expected, const std::string& actual) {
  StepResult step;
  step.failures.emplace_back().difference = describe({Channel::Stdout, expected, actual});
  return stepDetail(step, {});
}

TEST(Judge, NamesWhatCannotBeSeen) {
  EXPECT_TRUE(says(shownDifference("a b\n", "a\tb\n"), "a tab"));
  EXPECT_TRUE(says(shownDifference("a b\n", "a\u00a0b\n"), "no-break space"));
  EXPECT_TRUE(says(shownDifference("it's\n", "it\u2019s\n"), "curly"));
  EXPECT_TRUE(says(shownDifference("a\n", std::string("a\0\n", 3)), "NUL"));
  EXPECT_TRUE(says(shownDifference("a\nb\n", "a\n\nb\n"), "(blank line)"));
  EXPECT_TRUE(says(shownDifference("a\n", ""), "(no output)"));
}

TEST(Judge, MarksTheFirstDifferingCharacter) {
  EXPECT_TRUE(says(shownDifference("white's\n", "whitE's\n"), "+ whitE's\n      ^"));
}

TEST(Judge, AClosingQuoteIsTheEndOfAnAnswersText) {
  EXPECT_EQ(describe({Channel::Answer, "throws \"No.\"", "throws \"No\""}).description,
            "Expected a dot (.), but found the end of the text.");
}

TEST(Judge, TheCaretStaysUnderItsCharacterInALongSourceLine) {
  for (const size_t column : {1U, 40U, 60U, 150U, 200U}) {
    StepResult step;
    step.buildError.emplace().place = {"a.cpp", 1, column,
                                       std::string(200, 'x').replace(column - 1, 1, "Y")};
    const Strings lines = splitLines(indented(stepDetail(step, {})));
    EXPECT_LE(lines.at(1).size(), 80U);
    EXPECT_EQ(lines.at(1).find('Y'), lines.at(2).find('^'));
  }
}

TEST(Judge, AMissingSemicolonIsFoundEvenIfTheCompilerTripsInALibrary) {
  const std::string messages = "/usr/include/unistd.h:27:1: error: expected unqualified-id\n";
  const Catalogue catalogue = loadCatalogue(chess());
  const Files broken = withEdit(referenceWork(), "};", "}", "ChessGame.hpp");
  const BuildError error = explainBuildError(messages, broken, broken, catalogue);
  EXPECT_EQ(error.mistake.name, "missing-semicolon-after-class");
  EXPECT_EQ(error.place.file + " " + error.place.text, "ChessGame.hpp }");
  const Files sound = withEdit(referenceWork(), "};", "};\ninline void f() {}", "ChessGame.hpp");
  EXPECT_EQ(explainBuildError(messages, sound, sound, catalogue).message,
            "expected unqualified-id");
}

TEST(Judge, ALongOutputGivesAShortExcerptAroundTheDifference) {
  const std::string same = join(Strings(5000, "same"), "\n") + "\n" + std::string(5000, 'x');
  const std::string shown = shownDifference(same + "1\n", same + "2\n" + same);
  EXPECT_LT(shown.size(), 800U);
  EXPECT_TRUE(says(shown, "line 5001"));
  EXPECT_TRUE(says(shown, "xxx2"));
  EXPECT_TRUE(says(shown, "more lines left out"));
}

TEST(Judge, AStrayLineDoesNotMakeTheRightOnesLookWrong) {
  const Difference extra = describe({Channel::Stdout, "a\nb\nc\n", "a\n\nb\n\nc\n\n"});
  EXPECT_EQ(extra.description, "Found 1 extra blank line.");
  EXPECT_EQ(extra.line, 2U);
  EXPECT_EQ(describePart("a\nb\n", "debug\na\nb\nc\n", 2).description, "Found 1 extra line.");
  const Difference missing = describePart("b\nc\n", "a\nb\n", -2);
  EXPECT_EQ(missing.description, "Missing 1 line.");
  EXPECT_EQ(missing.line, 3U);
}

}  // namespace
}  // namespace fenkit
