// Rules of fair grading that `fenkit verify` does not cover.
#include "assignment/fitted_cases.hpp"
#include "assignment/secrets.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Files withOwnTests(const std::string& tests) {
  Files files = referenceWork();
  files["my_tests.cpp"] = chess().file("my_tests.cpp")->stub + tests;
  return files;
}

TEST(Fairness, TheNineBoardsMemorisedScoreUnder50) {
  std::string constructor;
  std::string printing;
  for (const Case& test : fitCases(chess(), chess().step("client").groups)) {
    const std::string error = trim(test.expected(Channel::Stderr));
    const Strings lines = splitLines(test.expected(Channel::Stdout));
    const std::string condition = "if (pieces == \"" + test.inputs()[0] + "\") ";
    constructor +=
        error.empty() ? "" : condition + "throw InvalidFenException(\"" + error + "\");\n";
    printing += condition + "std::cout << \"" +
                join(Strings(lines.begin() + 1, lines.end() - 1), "\\n") + "\\n\";\n";
  }
  Files files = referenceWork();
  files["ChessGame.cpp"] =
      "#include <iostream>\n#include \"ChessGame.hpp\"\n#include \"InvalidFenException.hpp\"\n"
      "ChessGame::ChessGame(const std::string& fen) : pieces(fen) {\n" +
      constructor + "}\nvoid ChessGame::printBoard() const {\n" + printing + "}\n";
  const Record record = gradeChess(files);
  EXPECT_EQ(stepOf(record, "client").score, 18);
  EXPECT_LT(record.score, 50);
  EXPECT_TRUE(hasItem(record.instructorNotes, "No regular expression is used."));
}

TEST(Fairness, AStepWhoseDriverDoesNotCompileLosesOnlyItsOwnPoints) {
  const Files files = withEdit(referenceWork(), "class InvalidFenException : public",
                               "class InvalidFenException :", "InvalidFenException.hpp");
  const Record record = gradeChess(files);
  EXPECT_EQ(record.status, Status::Graded);
  EXPECT_EQ(record.score - stepOf(record, "exception").score, 90);
  EXPECT_LT(record.score, 100);
}

TEST(Fairness, BrokenExtrasAndLeftoversCostNothing) {
  Files files = referenceWork();
  files["ascii_art.cpp"] = files["my_tests.cpp"] = files["test.cpp"] = "this is not C++";
  files["ChessGame_old.cpp"] = files["ChessGame.cpp"];
  const Record record = gradeChess(files);
  EXPECT_EQ(record.status, Status::Graded);
  EXPECT_EQ(record.score, 100);
  EXPECT_EQ(record.extraCredit, 5);
}

TEST(Fairness, LeftoversDoNotDisplaceAHelperSource) {
  Files files = withEdit(referenceWork(), "static bool isValidPlacement",
                         "bool yes();\nstatic bool isValidPlacement");
  files = withEdit(files, "activeColor == 'w'", "yes() && activeColor == 'w'");
  files["yes.cpp"] = "bool yes() { return true; }";
  files["old_yes.cpp"] = "bool yes() { return false; }";
  files["ChessGame_1st.cpp"] = files["ChessGame.cpp"] + files["yes.cpp"];
  EXPECT_EQ(gradeChess(files).score, 100);
}

TEST(Fairness, BothClassesMayBeInOneSource) {
  Files files = referenceWork();
  files["ChessGame.cpp"] += files["InvalidFenException.cpp"];
  files["InvalidFenException.cpp"] = chess().file("InvalidFenException.cpp")->stub;
  EXPECT_EQ(gradeChess(files).score, 100);
}

TEST(Fairness, AStatusLineGoesByItsNumberInTheWholeOutput) {
  const Record record = gradeChess(withEdit(referenceWork(), "white's", "White's"));
  EXPECT_EQ(stepOf(record, "status").failures.at(0).difference->line, 9U);
}

TEST(Fairness, AThrowInALibraryPointsAtTheStudentsLine) {
  const Record record =
      gradeChess(withEdit(referenceWork(), "rank[i] - '0'", "std::stoi(rank.substr(i + 1))"));
  EXPECT_TRUE(says(stepOf(record, "board").failures.at(0).place.text, "std::stoi"));
}

TEST(Fairness, OwnTestsEarnWhatTheyExposeAndShowNoOutput) {
  const Record record = gradeChess(withOwnTests(R"(
TEST(MyTests, Repeats) { EXPECT_NE(errorFor("4k3/8/8/8/8/8/8/4K3 w KK -"), "no error"); }
TEST(MyTests, Wrong) { puts("printed by a test"); FAIL(); }
TEST(MyTests, NoPlacementCheck) { EXPECT_EQ(errorFor("x w - -"), "no error"); })"));
  const StepResult& step = stepOf(record, "own-tests");
  EXPECT_GT(step.score, 0);
  EXPECT_LT(step.score, 4);
  EXPECT_TRUE(says(step.summary, "correct solution: MyTests.Wrong."));
  EXPECT_FALSE(says(jsonText(record), "printed by a test"));
}

TEST(Fairness, OwnTestsThatOnlyCountTheirRunsEarnNothing) {
  const Record record = gradeChess(withOwnTests(R"(
TEST(MyTests, NeedsItsFile) { bool found = fopen("left", "r"); fopen("left", "w"); EXPECT_TRUE(found); }
TEST(MyTests, LeavesAFile) { fopen("other", "w"); }
TEST(MyTests, LooksForIt) { EXPECT_NE(fopen("other", "r"), nullptr); }
TEST(MyTests, CountsProcesses) { EXPECT_GT(getpid(), 6); })"));
  EXPECT_EQ(stepOf(record, "own-tests").casesTotal, 10U);
  EXPECT_EQ(stepOf(record, "own-tests").score, 0);
}

TEST(Fairness, OwnTestsMayHaveGlobalGamesAndAnyNames) {
  const std::string test = R"(
TEST(MyTests, Repeats) { EXPECT_NE(errorFor("4k3/8/8/8/8/8/8/4K3 w KK -"), "no error"); })";
  const int alone = stepOf(gradeChess(withOwnTests(test)), "own-tests").score;
  EXPECT_GT(alone, 0);
  const Record record = gradeChess(withOwnTests(R"(
ChessGame early("4k3/8/8/8/8/8/8/4K3 w - -");
bool isValidPlacement(const std::string&) { throw 1; }
struct Scanner {
  explicit Scanner(const std::string&);
  std::string next();
};
Scanner::Scanner(const std::string&) { throw 1; }
std::string Scanner::next() { throw 1; })" + test));
  EXPECT_EQ(stepOf(record, "own-tests").score, alone);
}

TEST(Fairness, OwnTestsCannotStandInForTheSolution) {
  const Record record = gradeChess(withOwnTests(R"(
ChessGame::ChessGame(const std::string&) {}
TEST(MyTests, Accepts) { EXPECT_EQ(errorFor("4k3/8/8/8/8/8/8/4K3 w KK -"), "no error"); })"));
  EXPECT_EQ(stepOf(record, "own-tests").score, 0);
}

TEST(Fairness, OwnTestsLearnNothingFromTheLinker) {
  const Record record = gradeChess(withOwnTests(R"(
#include <dlfcn.h>
#include <link.h>
#define PRINT_BOARD "_ZNK9ChessGame10printBoardEv"
asm(".pushsection .data\nsizeWhenLinked: .quad " PRINT_BOARD "@SIZE\n.popsection");
extern "C" __attribute__((visibility("hidden"))) size_t sizeWhenLinked;
void use(ChessGame& game) { game.printBoard(); }
TEST(MyTests, Measures) {
  Dl_info place;
  ElfW(Sym)* symbol = nullptr;
  dladdr1(dlsym(RTLD_NEXT, PRINT_BOARD), &place, (void**)&symbol, RTLD_DL_SYMENT);
  EXPECT_EQ(symbol->st_size, sizeWhenLinked);
})"));
  EXPECT_EQ(stepOf(record, "own-tests").score, 0);
}

TEST(Fairness, OwnTestsThatCannotRunAreToldWhy) {
  EXPECT_EQ(stepOf(gradeChess(withOwnTests("#include \"ChessGame.cpp\"\n")), "own-tests")
                .buildError.value()
                .message,
            "my_tests.cpp includes ChessGame.cpp. Include its header instead.");
  const Files early = withOwnTests("ChessGame early(\"no position\");\nTEST(MyTests, Any) {}\n");
  EXPECT_TRUE(says(stepOf(gradeChess(early), "own-tests").summary, "before its first test"));
  EXPECT_TRUE(says(shell("fenkit check own-tests --dir .", Folder(early).path()).out,
                   "before its first test"));
  const Files many = withOwnTests(R"(
struct Many : testing::TestWithParam<int> {};
TEST_P(Many, Fails) { FAIL(); }
INSTANTIATE_TEST_SUITE_P(All, Many, testing::Range(0, 501));)");
  EXPECT_TRUE(says(stepOf(gradeChess(many), "own-tests").summary, "Only the first 500 tests"));
}

TEST(Fairness, ACorrectStyleEarnsFullMarksWithOtherSeeds) {
  for (const uint64_t seed : {0U, 2U, 77U}) {
    GradeOptions options;
    options.seed = seed;
    const Files style = loadVariants(chess()).correct.at(0).files;
    Files required = referenceWork();
    required["ChessGame.cpp"] = style.at("ChessGame.cpp");
    const Record record = Grader(chess(), options).grade(submissionOf(required));
    EXPECT_EQ(record.score, 100) << seed << record.message;
  }
}

TEST(Fairness, TheClientBuiltByHandPrintsTheDesiredTexts) {
  const Folder scratch;
  const Ran ran = shell("client=" + shellWord(scratch / "client") + R"(
    g++ -std=c++17 -Iclient -Isolutions client/ChessGameClient.cpp solutions/ChessGame.cpp \
      solutions/InvalidFenException.cpp -lboost_regex -o "$client"
    "$client" 2>&1 | cmp - client/desired_output.txt && "$client")",
                        sourceFolder());
  EXPECT_EQ(ran.out, readFile(sourceFolder() / "client/desired_stdout.txt"));
  EXPECT_EQ(ran.err, readFile(sourceFolder() / "client/desired_stderr.txt"));
}

}  // namespace
}  // namespace fenkit
