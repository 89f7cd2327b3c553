// The line that a student is shown holds the mistake, also where its effect shows elsewhere.
#include <fmt/format.h>

#include "report/text_report.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

struct PlacedMistake {
  const char* before;
  const char* after;
  const char* shown;  // A part of the line.
  const char* file = "ChessGame.cpp";
};

Place firstPlace(const Record& record) {
  return stepOf(record, record.firstToMend).failures.at(0).place;
}

TEST(FaultyLine, IsWhatDecidesTheCheckThatFails) {
  for (const auto& [before, after, shown, file] : std::vector<PlacedMistake>{
           {"[a-h][36]", "[a-h][3-6]", "boost::regex EN_PASSANT("},
           {"-|K?", "K?", "boost::regex CASTLING("},
           {"regex_match(enPassant", "regex_search(enPassant", "regex_search(enPassant"},
           {"!boost::regex_match(castling", "boost::regex_match(castling",
            "if (boost::regex_match"},
           {"\"w\" && color", "\"w\" || color", "\"w\" || color"},
           {"  if (color != \"w\" && color != \"b\") {",
            "const boost::regex colors(\"[wbW]\");\n"
            "const bool isFine = boost::regex_match(color, colors);\n"
            "if (isFine) {\n} else if (isFine == false) {",
            "[wbW]"},
           {"!= 8) {", "!= 7) {", "static bool isValidPlacement("},
           {" : message(text) {}", " {\nstd::string message = text;\n}", "string message = text",
            "InvalidFenException.cpp"},
           {"message.c_str()", "getMessage().c_str()", "getMessage().c_str()",
            "InvalidFenException.cpp"}}) {
    const Place place = firstPlace(gradeChess(withEdit(referenceWork(), before, after, file)));
    EXPECT_EQ(place.file, file) << after;
    EXPECT_TRUE(says(place.text, shown)) << after;
  }
}

TEST(FaultyLine, IsFoundThroughAHelperThatIsDefinedFurtherDown) {
  Files work = withEdit(referenceWork(), "color != \"w\" && color != \"b\"", "!isColor(color)");
  work = withEdit(
      work, "ChessGame::ChessGame(",
      "bool isLetter(char c);\nbool isColor(const std::string& text) {\n"
      "  const char first = text[0];\n  return isLetter(first);\n}\nChessGame::ChessGame(");
  work["ChessGame.cpp"] += "bool isLetter(char c) {\n  return c == 'w' || c == 'b';\n}\n";
  EXPECT_TRUE(says(firstPlace(gradeChess(work)).text, "bool isColor("));
}

TEST(FaultyLine, IsFoundAmongHelpersThatAllCallEachOther) {
  std::string declarations;
  std::string calls;
  for (int i = 0; i < 80; i++) {
    declarations += fmt::format("bool f{}();", i);
    calls += fmt::format("f{}(),", i);
  }
  Files work = withEdit(referenceWork(), "color != \"w\" && color != \"b\"", "f0()");
  work["ChessGame.cpp"].insert(0, declarations + "\n");
  for (int i = 0; i < 80; i++) {
    work["ChessGame.cpp"] += fmt::format("bool f{}() {{ return false && ({}true); }}\n", i, calls);
  }
  EXPECT_TRUE(says(firstPlace(gradeChess(work)).text, "bool f0()"));
}

TEST(FaultyLine, IsNamedWhereTheErrorShowsInAnotherLine) {
  for (const auto& [before, after, shown, file] : std::vector<PlacedMistake>{
           {"  const std::string color = nextField(fields);",
            "{ const std::string color = nextField(fields); }", "declared at ChessGame.cpp:69"},
           {"#include \"Scanner.hpp\"",
            "#include \"Scanner.hpp\"\n#include \"InvalidFenException.cpp\"",
            "ChessGame.cpp:10 includes a .cpp file"},
           {" public:\n", "", "declared at ChessGame.hpp:", "ChessGame.hpp"},
           {"activeColor = color[0];", "char first;\nactiveColor = first;",
            "line 76 declares it"}}) {
    const Record record = gradeChess(withEdit(referenceWork(), before, after, file));
    EXPECT_TRUE(says(Pattern(R"(\s+)").replace(gradeReport(record, {}), " "), shown)) << after;
  }
}

TEST(FaultyLine, IsTheHeadOfAMethodThatLacksItsClass) {
  const Record record =
      gradeChess(withEdit(referenceWork(), "ChessGame::printBoard() const", "printBoard()"));
  EXPECT_EQ(record.buildError.value().mistake.name, "missing-class-prefix");
  EXPECT_EQ(record.buildError->place.text, "void printBoard() {");
  EXPECT_EQ(record.score, 68);
}

}  // namespace
}  // namespace fenkit
