// The parts of the search for mends that need no compiler.
#include "mend/edit_combiner.hpp"
#include "mend/edited_work.hpp"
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
  return changeAt(file, {file.text.find(before), before.size()}, after,
                  usualSlips().named("fix-it"), 1)
      .value();
}

// What stands beside the original in a combined program.
std::string copyFor(const std::string& code, const std::string& before, const std::string& after) {
  const SourceFiles files = {{"a.cpp", code}};
  const std::optional<Alternative> alternative =
      EditCombiner(files).alternativeFor(changeOf(files[0], before, after));
  return alternative ? trim(alternative->copy) : "a program of its own";
}

TEST(Slips, OfferTheEditThatAPersonWouldMake) {
  for (const auto& [line, edit] : std::vector<std::pair<std::string, std::string>>{
           {"if (n != 1 || n != 2) g();", "or-for-and: if (n != 1 && n != 2) g();"},
           {"if (n = 1) g();", "assignment-or-comparison: if (n == 1) g();"},
           {"if (n > 1); { g(); }", "stray-semicolon: if (n > 1) { g(); }"},
           {"throw new BadException(s);", "new-object: throw BadException(s);"},
           {"g(n);", "wrong-variable: g(m);"},
           {"double a, b, c; g(b);", "wrong-variable: double a, b, c; g(c);"},
           {"int a, count, b;", "no-first-value: int a, count = 0, b;"},
           {R"(scanf("%d %d", &m, n);)", R"(address-or-value: scanf("%d %d", &m, &n);)"},
           {R"(printf("%c apples", n);)", R"(format: printf("%d apples", n);)"},
           {R"(printf("$d apples", n);)", R"(format: printf("%d apples", n);)"},
           {"while (m > 0 && n < m) { g(); }",
            "counter-never-changes: while (m > 0 && n < m) { g(); n++; }"},
           {"while (in.hasNext()) { n++; }", "reader: while (in.hasNext()) { in.next(); n++; }"},
           {"for (int i = 0; i < in.nextInt(); i++) g();",
            "reader: for (int i = 0, limit = in.nextInt(); i < limit; i++) g();"},
           {R"(regex r("a*b*");)", R"(pattern: regex r("a?b?");)"},
           {R"x(regex r(R"([x|y])");)x", R"x(pattern: regex r(R"([xy])");)x"}}) {
    EXPECT_TRUE(hasItem(editsOfLine(line), edit)) << edit;
  }
}

TEST(Slips, NeverJustSwitchCodeOff) {
  const std::string edits =
      join(editsOfLine("for (int j = 0; j < n; j++) { m = n; } while (true) g(); h();"), "\n");
  EXPECT_TRUE(says(edits, "j < m"));
  for (const char* idle : {"j < j", "n < n", "j > n", "m = m", "(false)", "stray-statement"}) {
    EXPECT_FALSE(says(edits, idle)) << idle;
  }
}

TEST(Slips, ATextIsLogicWhereItSteersTheProgram) {
  for (const auto& [line, isLogic] : {std::pair{R"(cout << "a " << s.size();)", false},
                                      {R"(if (n == 1) throw Bad("a ");)", false},
                                      {R"(s = "a ";)", false},
                                      {R"(if (s == "a ") cout << n;)", true},
                                      {R"(n = s.find("a ");)", true}}) {
    const SourceFiles files = {{"a.cpp", inAFunction(line)}};
    const Changes changes = changesIn(files, usualSlips(), {}, Purpose::Behaviour);
    const auto trims = std::find_if(changes.begin(), changes.end(), [&](const Change& each) {
      return each.line == 2 && contains(changedText(files[0], each, files[0].line(2)), "\"a\"");
    });
    ASSERT_NE(trims, changes.end()) << line;
    EXPECT_EQ(trims->changesLogic, isLogic) << line;
  }
}

TEST(Slips, AHabitIsOneEditOnAllOfItsLines) {
  const Submission submission{{{"a.cpp", inAFunction("throw new A();\nthrow new B();")},
                               {"b.cpp", inAFunction("throw new C();")}},
                              {},
                              {}};
  const EditedWork original(submission);
  const Changes changes =
      changesIn(original.sources({"a.cpp", "b.cpp"}), usualSlips(), {}, Purpose::Behaviour);
  const auto all = std::find_if(changes.begin(), changes.end(), [](const Change& each) {
    return !each.elsewhere.empty() && each.slip->name == "new-object";
  });
  ASSERT_NE(all, changes.end());
  const EditedWork work = original.with(*all);
  EXPECT_EQ(work.editCount(), 1U);
  EXPECT_EQ(work.submission().files, (Files{{"a.cpp", inAFunction("throw A();\nthrow B();")},
                                            {"b.cpp", inAFunction("throw C();")}}));
}

TEST(Slips, ABraceGoesWhereTheIndentationShows) {
  for (const std::string right :
       {"void f() {\n\tif (a) {\n\t\tb();@\n\t}@\n\tc();\n}\n",
        "void f()\n{\n  for (;;)\n  {\n    b();  // Done.@\n  }@\n  c();\n}\n",
        "void f() {\n  a();@\n}@\n\nvoid g() {}\n",
        "void f() {\n  if (a)@ {@\n    b();\n    c();\n  }\n}\n",
        "class A {\n  int f() {\n    return 1;@\n  }@\n  int n;\n};\n",
        "class A {\n  int n;@\n};@\n"}) {
    const SourceFiles files = {{"a.cpp", Pattern("@[^@]*@").replace(right, "")}};
    const Changes changes = braceChanges(files);
    ASSERT_FALSE(changes.empty()) << right;
    EXPECT_EQ(changedText(files[0], changes[0], {0, files[0].text.size()}),
              replaceAll(right, "@", ""));
  }
}

TEST(Slips, NameTheHeaderOfALibraryFunction) {
  Clues clues;
  clues.firstError = "'sqrt' was not declared in this scope";
  clues.blamedNames = {"sqrt"};
  const Changes changes = changesIn({{"a.cpp", "#include <cstdio>\n" + inAFunction("sqrt(n);")}},
                                    usualSlips(), clues, Purpose::Build);
  EXPECT_TRUE(std::any_of(changes.begin(), changes.end(),
                          [](const Change& each) { return each.text == "\n#include <cmath>"; }));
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
  EXPECT_TRUE(hasItem(editsOfLine(R"(printf("Total: %d aples", n);)", clues),
                      R"(text: printf("Total: %d apples.", n);)"));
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
      parseSlips(
          "format = 1\n[[slip]]\nname = 'odd'\nlook = 'x'\ncause = 'y'\ntry = [{" + rule + "}]",
          "s.toml");
    });
  };
  EXPECT_TRUE(says(problem("cost = 1, find = '(', put = ['']"), "s.toml, [[slip]] odd"));
  EXPECT_TRUE(
      says(problem("cost = 1, find = 'a', put = [''], with = 'x'"), "`with` names nothing"));
  EXPECT_TRUE(says(problem("cost = 1, find = 'a'"), "`put`"));
}

TEST(Slips, AnyTextCanBeEditedAndCombined) {
  const std::string reference = referenceWork().at("ChessGame.cpp");
  std::mt19937 random(1);
  size_t combinable = 0;
  for (int round = 0; round < 12; round++) {
    std::string text = reference.substr(random() % 1500, 900);
    text.insert(random() % text.size(), hostileText(random));
    const SourceFiles files = {{"a.cpp", text}};
    const EditCombiner combiner(files);
    std::map<size_t, Alternative> alternatives;
    Clues clues;
    clues.firstError = round % 2 == 0 ? "" : "expected a name that is declared";
    for (const Change& change : changesIn(files, usualSlips(), clues,
                                          round % 2 == 0 ? Purpose::Behaviour : Purpose::Build)) {
      ASSERT_LE(change.span.end(), files[0].line(change.line).end());
      if (const std::optional<Alternative> alternative = combiner.alternativeFor(change)) {
        alternatives[alternatives.size() + 1] = *alternative;
      }
    }
    EXPECT_EQ(combiner.combine(alternatives).editsByLine.size(), alternatives.size());
    combinable += alternatives.size();
  }
  EXPECT_GT(combinable, 500U);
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
  const Submission submission{{{"a.cpp", "one\ntwo\nthree\n"}}, {}, {}};
  EditedWork work(submission);
  for (const auto& [before, after] :
       {std::pair("one", "one\nnew"), {"three", "3"}, {"two", ""}, {"3", "33"}}) {
    work = work.with(changeOf(work.sources({"a.cpp"})[0], before, after));
  }
  Strings edits;
  for (const Edit& edit : work.edits({})) {
    edits.push_back(std::to_string(edit.line) + " " + edit.before + " > " + edit.after);
  }
  EXPECT_EQ(edits, (Strings{"1 one > one\nnew", "3 three > 33", "2 two > "}));
  EXPECT_EQ(work.submission().files.at("a.cpp"), "one\nnew\n\n33\n");
}

TEST(Slips, AMendGivesTheClearCauseItsLineUnderOneName) {
  Record record = emptyRecord(chess(), Status::Graded, "");
  for (StepResult& step : record.steps) {
    step.status = StepStatus::Failed;
    step.failures.emplace_back();
    if (step.name == "board") {
      step.mistakes = {{"rank-too-long", "A rank is too long."}};
    }
  }
  const Mend mend{
      90,
      {{"a.cpp", 7, "bound", "\x1b<=", "<", "Look.", {"board", "client"}, "Off by one."},
       {"a.cpp", 9, "text", "a", "b", "Look.", {"status"}, "A text differs."}}};
  addMend(record, mend);
  EXPECT_EQ(stepOf(record, "client").mistakes.at(0).name, "rank-too-long");
  EXPECT_TRUE(stepOf(record, "color").mistakes.empty());
  EXPECT_TRUE(says(gradeReport(record, {}), "The cause is at a.cpp:7. A rank is too long."));
  EXPECT_TRUE(says(gradeReport(record, {}), "The cause is at a.cpp:9. A text differs."));
  EXPECT_FALSE(says(gradeReport(record, {}), "Look."));
  EXPECT_TRUE(says(mendReport(record, {}), "a.cpp:7 (bound)\n- \\x1b<=\n+ <\n"));
  EXPECT_EQ(Json(Json(record).get<Record>()), Json(record));
}

}  // namespace
}  // namespace fenkit
