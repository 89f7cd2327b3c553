// One bad line does not take every point.
#include "grade/set_aside.hpp"

#include "assignment/secrets.hpp"
#include "support/kits.hpp"
#include "syntax/outline.hpp"

namespace fenkit {
namespace {

const char* const kJavaBoard = R"({
  String[] ranks = pieces.split("/");
  for (String rank : ranks) {
    System.out.println(rank);
  }
})";

Function functionNamed(const std::string& name, const std::string& source) {
  const std::vector<Function> all = outlineOf(source).functions;
  return *std::ranges::find(all, name, &Function::name);
}

Files withBoard(const std::string& body) {
  Files files = referenceWork();
  std::string& source = files["ChessGame.cpp"];
  const Span old = functionNamed("printBoard", source).body.span;
  source.replace(old.at, old.size, body);
  return files;
}

std::string linesSetAside(const Record& record, const Files& files) {
  Strings lines;
  for (const auto& [file, first, last] : record.setAside) {
    const Strings all = splitLines(files.at(file));
    for (size_t line = first; line <= last; line++) {
      lines.push_back(trim(all.at(line - 1)));
    }
  }
  return join(lines, "\n");
}

TEST(SettingAside, AnAttemptThatDoesNotCompileScoresAsAnEmptyFunction) {
  const int empty = gradeChess(withBoard("{}")).score;
  EXPECT_GE(empty, 68);
  Files deleted = referenceWork();
  deleted["ChessGame.cpp"].resize(functionNamed("printBoard", deleted["ChessGame.cpp"]).head.at);
  for (const Files& files :
       {withBoard(kJavaBoard), withBoard("{\n  go through the ranks, and don't forget the dots\n}"),
        withBoard("{\n  while (true) {\n    std::cout << \"It is"), deleted,
        withEdit(referenceWork(), "printBoard() const", "printBoard(int size)")}) {
    const Record record = gradeChess(files);
    EXPECT_EQ(record.status, Status::DoesNotCompile);
    EXPECT_TRUE(record.buildError.has_value());
    EXPECT_EQ(record.score, empty) << files.at("ChessGame.cpp");
  }
}

TEST(SettingAside, OnlyTheStatementAndWhatNeedsItAreLeftOut) {
  const Files files = withEdit(referenceWork(), "  if (!boost::regex_match(enPassant, EN_PASSANT))",
                               "  boolean good = isSquare(enPassant);\n  if (!good)");
  const Record record = gradeChess(files);
  EXPECT_EQ(linesSetAside(record, files),
            "boolean good = isSquare(enPassant);\nif (!good) {\n"
            "throw InvalidFenException(\"Error, en passant is invalid.\");\n}");
  const Record without =
      gradeChess(withEdit(referenceWork(), "!boost::regex_match(enPassant, EN_PASSANT)", "false"));
  EXPECT_EQ(record.score, without.score);
  EXPECT_EQ(stepOf(record, "en-passant").mistakes.size(), 0U);
}

TEST(SettingAside, ALoopGoesWithTheStatementThatWouldEndIt) {
  const Files files = withEdit(referenceWork(), "ranks.next()", "ranks.nextLine()");
  const Record record = gradeChess(files);
  EXPECT_TRUE(linesSetAside(record, files).starts_with("while (ranks.hasNext()) {"));
  EXPECT_EQ(stepOf(record, "status").score, 10);
}

TEST(SettingAside, AHelperThatWasNeverWrittenCostsOnlyItsCheck) {
  Files files =
      withEdit(referenceWork(), "!boost::regex_match(castlingOptions, CASTLING)", "isBad()");
  files = withEdit(files, " private:", " private:\n  bool isBad() const;", "ChessGame.hpp");
  const Record record = gradeChess(files);
  EXPECT_EQ(stepOf(record, "castling").score, 0);
  EXPECT_GE(record.score, 80);
}

TEST(SettingAside, AnErrorInASourceOfTheirOwnIsShownThereAndCostsOnlyItsLine) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  Files files = TinyKit::work("std::string same(std::string); text = same(text);");
  files["help.cpp"] =
      "#include <string>\nstd::string same(std::string text) {\n  nonsense();\n  return "
      "text;\n}\nsigned main() {}\n";
  const Record record = Grader(assignment, {}).grade(submissionOf(files, assignment));
  EXPECT_EQ(record.buildError.value().place.file, "help.cpp");
  EXPECT_EQ(linesSetAside(record, files), "nonsense();");
  EXPECT_EQ(record.score, 10);
}

TEST(SettingAside, AnOpenParenthesisInAClassIsFoundOnItsOwnLine) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  Files files = TinyKit::work("Voice().warmUp(1);");
  files["shout.cpp"].insert(0, "#include \"Voice.hpp\"\n");
  files["Voice.hpp"] =
      "struct Voice {\n  void warmUp(int n) {\n    if (abs(n) {\n      n++;\n    }\n  }\n};\n";
  const Record record = Grader(assignment, {}).grade(submissionOf(files, assignment));
  EXPECT_EQ(record.buildError.value().place.text, "    if (abs(n) {");
  EXPECT_EQ(record.score, 10);
}

TEST(SettingAside, AnOverloadThatIsMissingLeavesTheOthers) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  const Files files = {{"shout.cpp", R"(#include <string>
struct Voice {
  std::string say(const std::string& text);
  std::string say(int number);
};
std::string Voice::say(const std::string& words) { return words + "!"; }
std::string shout(std::string text) {
  if (text.empty()) {
    return Voice().say(1);
  }
  return Voice().say(text);
}
)"}};
  EXPECT_EQ(Grader(assignment, {}).grade(submissionOf(files, assignment)).score, 10);
}

TEST(SettingAside, AnErrorInAHeaderOrInTheExceptionCostsOnlyThat) {
  for (const auto& [before, after, file] :
       {std::tuple("std::string pieces;", "String pieces;", "ChessGame.hpp"),
        std::tuple("};", "}", "ChessGame.hpp"),
        std::tuple("};", "};\nint twice() { return 2; }", "ChessGame.hpp"),
        std::tuple("InvalidFenException.hpp", "InvalidFenException.cpp", "ChessGame.cpp"),
        std::tuple("message.c_str()", "message", "InvalidFenException.cpp"),
        std::tuple("InvalidFenException::what() const noexcept", "what()",
                   "InvalidFenException.cpp")}) {
    const Record record = gradeChess(withEdit(referenceWork(), before, after, file));
    EXPECT_EQ(record.status, Status::DoesNotCompile) << after;
    EXPECT_GE(record.score, 90) << after;
  }
}

TEST(SettingAside, TryingNeverScoresBelowNotTrying) {
  std::mt19937 random(23);
  const Strings damage = {
      "",   "}",  "{",          "(", "\"", " then check it ", "System.out.println(x);",
      "/*", "\n", "helper();\n"};
  for (const Variant& style : loadVariants(chess()).correct) {
    Files files = withoutUnrelatedExtras(style, chess());
    // One of the functions that the stubs have, wherever this style keeps it.
    const bool isBoard = random() % 2 == 0;
    const std::string name = isBoard ? "ChessGame::printBoard" : "ChessGame::ChessGame";
    for (auto& [file, text] : files) {
      for (const Function& function : outlineOf(text).functions) {
        if (function.qualifiedName() != name) {
          continue;
        }
        const Span body = function.body.span;
        const std::string right = text;
        const int untried = (text.replace(body.at, body.size, "{}"), gradeChess(files).score);
        text = right;
        const size_t at = text.find(';', body.at + random() % (body.size / 2));
        text.replace(at, 1, damage[random() % damage.size()]);
        const Record record = gradeChess(files);
        EXPECT_EQ(record.status, Status::DoesNotCompile) << text;
        EXPECT_GE(record.score, untried) << style.name << "\n" << text;
        text = right;
      }
    }
  }
}

TEST(SettingAside, ItWorksForAnyAssignmentWithEitherCompiler) {
  for (const char* compiler : {"g++", "clang++"}) {
    const Setting chosen("CXX", compiler);
    const TinyKit kit;
    const Folder work(
        TinyKit::work("\nString loud = text.toUpperCase();\nprint it here\nloud.trim();\n"));
    const Ran checked = shell("fenkit check --dir " + shellWord(work.path()));
    EXPECT_EQ(checked.exitCode, 1);
    EXPECT_TRUE(checked.out.starts_with("Your code does not compile."))
        << checked.out << checked.err;
    EXPECT_EQ(split(replaceAll(checked.out, "error: ", "\1"), '\1').size(), 2U) << checked.out;
    EXPECT_TRUE(says(checked.out, "these steps pass:\nPASS  words"));
    EXPECT_TRUE(says(checked.out, "PASS  empty"));
    EXPECT_FALSE(says(checked.out, "hand it in"));
  }
}

TEST(SettingAside, ALineIsShownAsItWasWritten) {
  const TinyKit kit;
  const std::string line = "std::string shout(std::string text) { text.at(99); return nonsense; }";
  const Ran ran = shell("fenkit grade . --no-mend", Folder(Files{{"shout.cpp", line}}).path());
  EXPECT_FALSE(says(ran.out, "{}")) << ran.out;
  EXPECT_TRUE(says(ran.out, "shout.cpp:1 is where it happened")) << ran.out;
}

TEST(SettingAside, EndlessErrorsEndInTheStubAfterABoundedNumberOfBuilds) {
  std::string source;
  for (int i = 0; i < 500; i++) {
    source += "nonsense" + std::to_string(i) + " at the top;\n";
  }
  const TinyKit kit;
  const Assignment assignment = kit.load();
  Grader grader(assignment, {});
  const Submission work = submissionOf({{"shout.cpp", source}}, assignment);
  std::atomic<size_t> builds = 0;
  const Record record =
      gradeWhatCompiles(work, assignment, grader.gradeAsWritten(work), [&](const Submission& rest) {
        builds++;
        return grader.gradeAsWritten(rest);
      });
  EXPECT_LE(builds, kMostBuildsToSetAside);
  EXPECT_EQ(record.status, Status::DoesNotCompile);
  EXPECT_EQ(record.setAside.at(0).lastLine, 500U);
}

}  // namespace
}  // namespace fenkit
