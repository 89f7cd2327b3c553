// The parts of the search for mends that need no compiler.
#include "mend/draft.hpp"
#include "mend/weave.hpp"
#include "report/mend_report.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

std::string inAFunction(const std::string& statements) {
  return "void f(int n, int m, std::string s) {\n" + statements + "\n}\n";
}

// Of the second line, each as "KIND: LINE".
Strings editsOfLine(const std::string& statement, const Clues& clues = {}) {
  const SourceFiles files = {{"a.cpp", inAFunction(statement)}};
  Strings edits;
  for (const Change& change :
       changesIn(files, usualSlips(), clues,
                 clues.firstError.empty() ? Purpose::Behaviour : Purpose::Build)) {
    if (change.line == 2) {
      edits.push_back(change.slip->name + ": " + changedText(files[0], change, files[0].line(2)));
    }
  }
  return edits;
}

Change changeOf(const SourceFile& file, const std::string& before, const std::string& after) {
  return changeAt(file, {file.text.find(before), before.size()}, after, usualSlips().fixIt, 1)
      .value();
}

// What stands beside the original in a woven program.
std::string copyFor(const std::string& code, const std::string& before, const std::string& after) {
  const SourceFiles files = {{"a.cpp", code}};
  const std::optional<Seat> seat = Weaver(files).seatFor(changeOf(files[0], before, after));
  return seat ? trim(seat->copy) : "a program of its own";
}

TEST(Slips, OfferTheEditThatAPersonWouldMake) {
  for (const auto& [line, edit] : std::vector<std::pair<std::string, std::string>>{
           {"if (n != 1 || n != 2) g();", "or-for-and: if (n != 1 && n != 2) g();"},
           {"if (n = 1) g();", "assignment-or-comparison: if (n == 1) g();"},
           {"if (n > 1); { g(); }", "stray-semicolon: if (n > 1) { g(); }"},
           {"throw new BadException(s);", "new-object: throw BadException(s);"},
           {"g(n);", "wrong-variable: g(m);"},
           {R"(regex r("a*b*");)", R"(pattern: regex r("a?b?");)"},
           {R"x(regex r(R"([x|y])");)x", R"x(pattern: regex r(R"([xy])");)x"}}) {
    EXPECT_TRUE(hasItem(editsOfLine(line), edit)) << edit;
  }
}

TEST(Slips, LeaveCommentsAndTheInsidesOfTextsToOtherRules) {
  for (const std::string& edit : editsOfLine("g(\"one || two\");  // a || b")) {
    EXPECT_TRUE(says(edit, "// a || b"));
    EXPECT_FALSE(says(edit, "&&"));
  }
}

TEST(Slips, NeverEscapeAClosingQuote) {
  const Strings edits = editsOfLine(R"(regex r("a\\\\");)");
  EXPECT_GT(edits.size(), 5U);
  const Pattern oddBackslashes(R"((?<!\\)(\\\\)*\\"\))");
  for (const std::string& edit : edits) {
    EXPECT_FALSE(oddBackslashes.foundIn(edit)) << edit;
  }
}

TEST(Slips, BringATextInLineButPasteNoAnswer) {
  Clues clues;
  clues.misprints = {{"Total: 3 aples", "Total: 3 apples."}, {"?", "The whole answer is here."}};
  EXPECT_TRUE(
      hasItem(editsOfLine(R"(out << " aples\n";)", clues), R"(text: out << " apples.\n";)"));
  EXPECT_FALSE(says(join(editsOfLine(R"(out << "?";)", clues), "\n"), "whole answer"));
}

TEST(Slips, KnowNoAssignment) {
  const std::string slips = readFile(sourceFolder() / "grader/cpp/slips.toml");
  EXPECT_FALSE(Pattern(R"((?i)chess|castl|passant|fen\b|KQ|a-h|\[36|printBoard)").foundIn(slips));
}

TEST(Slips, AMistakeInTheListIsNamed) {
  const auto problem = [](const std::string& rule) {
    return messageOf<GraderFault>([&] {
      parseSlips("format = 1\n[[slip]]\nname = 'odd'\nlook = 'x'\ntry = [{" + rule + "}]",
                 "s.toml");
    });
  };
  EXPECT_TRUE(says(problem("cost = 1, find = '(', put = ['']"), "s.toml, [[slip]] odd"));
  EXPECT_TRUE(says(problem("cost = 1, find = 'a', put = [''], with = 'x'"), "`with` is one of"));
  EXPECT_TRUE(says(problem("cost = 1, find = 'a'"), "`put`"));
}

TEST(Slips, AnyTextCanBeEditedAndWoven) {
  const std::string reference = referenceWork().at("ChessGame.cpp");
  std::mt19937 random(1);
  size_t seated = 0;
  for (int round = 0; round < 12; round++) {
    std::string text = reference.substr(random() % 1500, 900);
    text.insert(random() % text.size(), hostileText(random));
    const SourceFiles files = {{"a.cpp", text}};
    const Weaver weaver(files);
    std::map<size_t, Seat> seats;
    Clues clues;
    clues.firstError = round % 2 == 0 ? "" : "expected a name that is declared";
    for (const Change& change : changesIn(files, usualSlips(), clues,
                                          round % 2 == 0 ? Purpose::Behaviour : Purpose::Build)) {
      ASSERT_LE(change.span.end(), files[0].line(change.line).end());
      if (const std::optional<Seat> seat = weaver.seatFor(change)) {
        seats[seats.size() + 1] = *seat;
      }
    }
    EXPECT_EQ(weaver.weave(seats).editsByLine.size(), seats.size());
    seated += seats.size();
  }
  EXPECT_GT(seated, 500U);
}

TEST(Slips, ACopyIsTheLeastThatCanStandAlone) {
  const std::string code =
      inAFunction("int a = 1;\nif (n);\ng(2);\nswitch (n) { case 3: g(\"x\"); }");
  EXPECT_EQ(copyFor(code, "g(2)", "g(5)"), "g(5);");
  EXPECT_EQ(copyFor(code, "x", "y"), "\"y\"");
  EXPECT_EQ(copyFor(code, "case 3", "case 4"), "switch (n) { case 4: g(\"x\"); }");
  EXPECT_TRUE(copyFor(code, "(n);", "(n)").starts_with("if (n) g(2); switch"));
  EXPECT_TRUE(copyFor(code, "a = 1", "a = 0").starts_with("int a = 0; if"));
  EXPECT_EQ(copyFor(code, "int m", "int& m"), "a program of its own");
}

TEST(Slips, EditsKeepTheLineNumbersOfTheFileAsHandedIn) {
  const Submission submission{{{"a.cpp", "one\r\ntwo\r\nthree\r\n"}}, {}, {}};
  Draft draft(submission);
  for (const auto& [before, after] :
       {std::pair("one", "one\nnew"), {"three", "3"}, {"two", ""}, {"3", "33"}}) {
    draft = draft.with(changeOf(draft.sources({"a.cpp"})[0], before, after));
  }
  Strings edits;
  for (const Edit& edit : draft.edits()) {
    edits.push_back(std::to_string(edit.line) + " " + edit.before + " > " + edit.after);
  }
  EXPECT_EQ(edits, (Strings{"1 one > one\nnew", "3 three > 33", "2 two > "}));
  EXPECT_EQ(draft.submission().files.at("a.cpp"), "one\nnew\n\n33\n");
}

TEST(Slips, AMendReplacesTheGuessedCauseOnlyInItsOwnSteps) {
  Record record = emptyRecord(chess(), Status::Graded, "");
  for (StepResult& step : record.steps) {
    step.status = StepStatus::Failed;
    step.mistakes = {{"guess", "Perhaps."}};
    step.failures.emplace_back().mistake = "guess";
  }
  addMend(record, Mend{90, {{"a.cpp", 7, "bound", "\x1b<=", "<", "Look.", {"board"}}}});
  EXPECT_EQ(stepOf(record, "board").mistakes.at(0).name, "bound");
  EXPECT_EQ(stepOf(record, "status").mistakes.at(0).name, "guess");
  EXPECT_TRUE(says(gradeReport(record, {}), "The cause is at a.cpp:7. Look."));
  EXPECT_TRUE(says(mendReport(record, {}), "a.cpp:7 (bound)\n- \\x1b<=\n+ <\n"));
  EXPECT_EQ(toJson(toValue(recordFrom(toValue(record)))), toJson(toValue(record)));
}

}  // namespace
}  // namespace fenkit
