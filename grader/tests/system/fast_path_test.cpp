// The fast path must give what --plain gives.
#include "support/kits.hpp"

namespace fenkit {
namespace {

std::string scoresOf(const Record& record) {
  std::string text = nameOf(record.status);
  for (const StepResult& step : record.steps) {
    text += " " + std::to_string(step.score);
  }
  return text;
}

class FastPath : public testing::Test {
 protected:
  static void expectBothWays(const Files& files, Status status, int score) {
    static Grader fast(chess(), {});
    static Grader plain(chess(), [] {
      GradeOptions options;
      options.plain = true;
      return options;
    }());
    const Record record = fast.gradeAsWritten(submissionOf(files));
    EXPECT_EQ(scoresOf(record), scoresOf(plain.gradeAsWritten(submissionOf(files))));
    EXPECT_EQ(record.status, status) << record.message;
    EXPECT_EQ(record.score, score);
  }

  static Files withCode(const std::string& code, const Files& files = referenceWork()) {
    return withEdit(files, "static void printRank", code + "\nstatic void printRank");
  }
};

TEST_F(FastPath, AForgottenIncludeStillFails) {
  expectBothWays(withEdit(referenceWork(), "#include <iostream>", ""), Status::DoesNotCompile, 10);
}

TEST_F(FastPath, AnOrdinaryErrorIsNotCompiledAgain) {
  gradeChess(referenceWork());  // The first use of a cache is plain.
  const std::string unique = "\n// " + std::to_string(std::random_device()());
  for (const Files& files :
       {withEdit(referenceWork(), "line += ' ';", "line += ' '" + unique),
        withEdit(referenceWork(), "void ChessGame::printBoard() const {",
                 "void unused(std::string pieces, char activeColor, std::string castlingOptions,"
                 " std::string enPassant) {" +
                     unique)}) {
    const Ran ran = shell("FENKIT_TIMINGS=1 fenkit check --dir .", Folder(files).path());
    EXPECT_EQ(ran.exitCode, 1) << ran.out;
    EXPECT_TRUE(Pattern(R"(timing compile \S+ \S+ ChessGame.cpp)").foundIn(ran.err)) << ran.err;
    EXPECT_FALSE(says(ran.err, "compile-plain"));
  }
}

TEST_F(FastPath, NothingItAddsClashes) {
  // Both namespaces, two static helpers of one name, and names that other headers would bring in.
  Files files = withCode(
      "using namespace std;\nusing namespace boost;\nconst regex ANY(\".\");\n"
      "static int helper() { return 1; }\nint filesystem, testing, use = filesystem + helper();");
  files["InvalidFenException.cpp"] += "static int helper() { return 2; }\nint other = helper();\n";
  expectBothWays(files, Status::Graded, 100);
}

TEST_F(FastPath, HeadersNeedNoGuards) {
  Files files = referenceWork();
  for (const char* header : {"ChessGame.hpp", "InvalidFenException.hpp"}) {
    files[header] = Pattern("(?m)^#(ifndef|define|endif).*").replace(files[header], "");
  }
  expectBothWays(files, Status::Graded, 100);
}

TEST_F(FastPath, StaticStateAndGlobalsGiveOneScore) {
  const Files files = withEdit(
      withCode("static bool greeted = false;\nconst bool early = !(std::cout << \"Hello\\n\");"),
      "  Scanner ranks(",
      "if (!greeted) { std::cout << \"Board:\\n\"; } greeted = true; Scanner ranks(");
  expectBothWays(files, Status::Graded, 95);
}

TEST_F(FastPath, CommentsAndAdditionsToAHeaderStayOnIt) {
  const std::string unique = std::to_string(std::random_device()());
  Files files = withEdit(referenceWork(), "#include \"ChessGame.hpp\"",
                         "/* #define " + unique + " */\n#include \"ChessGame.hpp\" // Mine.");
  files =
      withEdit(files, "#include <string>", "#include <string>\n#include <vector>", "ChessGame.hpp");
  files = withEdit(files, " private:", " private:\n  std::vector<int> more;", "ChessGame.hpp");
  gradeChess(referenceWork());  // The first use of a cache is plain.
  const Ran ran = shell("FENKIT_TIMINGS=1 fenkit check --dir .", Folder(files).path());
  EXPECT_EQ(ran.exitCode, 0) << ran.out;
  EXPECT_TRUE(Pattern(R"(timing compile \S+ \S+ ChessGame.cpp)").foundIn(ran.err)) << ran.err;
  EXPECT_FALSE(says(ran.err, "compile-plain"));
}

TEST_F(FastPath, ClangTakesItToo) {
  const Folder trial(Files{{"main.cpp", "int main() {}"}});
  if (shell("clang++ -fsanitize=address main.cpp", trial.path()).exitCode != 0) {
    GTEST_SKIP() << "clang++ or its sanitizers are not installed.";
  }
  const Setting cache("XDG_CACHE_HOME", trial / "cache");
  const Ran ran =
      shell("CXX=clang++ FENKIT_TIMINGS=1 fenkit grade .", Folder(referenceWork()).path());
  EXPECT_TRUE(says(ran.out, "Score: 100/100"));
  EXPECT_TRUE(Pattern(R"(timing compile \S+ \S+ ChessGame.cpp)").foundIn(ran.err)) << ran.err;
  EXPECT_FALSE(says(ran.err, "compile-plain"));
}

TEST_F(FastPath, OnlyAStudentsFirstCheckDoesWithoutIt) {
  const TinyKit kit;
  const Setting cache("XDG_CACHE_HOME", kit / "cache");
  const Ran first = shell("fenkit check --dir solutions", kit.path());
  kit.add(prefixed("edited/", TinyKit::work(";")));
  const Ran second = shell("fenkit check --dir edited", kit.path());
  EXPECT_EQ(first.exitCode + second.exitCode, 0);
  EXPECT_FALSE(says(first.err, "preparing the libraries"));
  EXPECT_TRUE(says(second.err, "preparing the libraries"));
}

TEST_F(FastPath, TheCacheFollowsTheCasesAndSurvivesDamage) {
  const TinyKit kit;
  const Setting cache("XDG_CACHE_HOME", kit / "cache");
  const std::string grade = "fenkit grade solutions | tail -n 1";
  EXPECT_EQ(shell(grade + " & " + grade + "; wait", kit.path()).out,
            "Score: 10/10\nScore: 10/10\n");
  EXPECT_EQ(shell("find cache -type f -exec truncate -s 40 {} +; " + grade, kit.path()).out,
            "Score: 10/10\n");
  EXPECT_EQ(shell("sed -i 's/!/?/' grader/assignment/cases/empty.toml; " + grade, kit.path()).out,
            "Score: 6/10\n");
}

}  // namespace
}  // namespace fenkit
