#include <gtest/gtest.h>

#include "reference.hpp"
#include "shown.hpp"
#include "support/places.hpp"

namespace fenkit::demo {
namespace {

std::string endingPrinted() {
  return reference::printBoard(kEnding + " w - -");
}

std::string refusalOf(const std::string& fen) {
  return reference::refusal(withEnding(fen)).value();
}

TEST(Show, PrintsWhatPrintBoardPrints) {
  const Shown shown = showInput("", {{kEnding, "w", "-", "-"}});
  EXPECT_TRUE(shown.allValid);
  EXPECT_EQ(shown.out, endingPrinted());
  EXPECT_TRUE(shown.out.starts_with(". . . . . . k .\n"));
  EXPECT_EQ(shown.err, "");
}

TEST(Show, MarksABadLineAndGoesOn) {
  const Shown shown = showInput(withEnding("# Week 1\n@ w - -\n\n@ w KK -\n@ w - -\n"));
  EXPECT_FALSE(shown.allValid);
  EXPECT_EQ(shown.out, endingPrinted() + '\n' + endingPrinted());
  EXPECT_EQ(shown.err, "line 4: " + refusalOf("@ w KK -") +
                           "\n"
                           "  6k1/8/8/8/8/8/7P/6K1 w KK -\n"
                           "                          ^\n"
                           "  'K' appears twice. Each right is listed at most once.\n");
}

TEST(Show, DrawsTheFenTagsOfAPgnAndSkipsTheRest) {
  for (const std::string tagEnd : {"\"]", "\r\"]", "\r\n\"]"}) {
    const std::string game =
        "[Event \"Club\"]\r\n[SetUp \"1\"]\r\n[FEN \"@ w - - 0 1" + tagEnd +
        "\r\n[Result \"*\"]\r\n\r\n1. h4 {A long\r\n\r\n[%eval 0.1] race} Kg7\r\n"
        "h5 1/2-1/2\r\n";
    const Shown shown = showInput(withEnding(game + "\r\n" + game));
    EXPECT_TRUE(shown.allValid) << shown.err;
    EXPECT_EQ(shown.out, endingPrinted() + '\n' + endingPrinted());
    EXPECT_FALSE(showInput(withEnding(game + "@ w KK -\n")).allValid);
  }
  EXPECT_FALSE(showInput(withEnding("[FEN \"@ w - -\"]\n1. @ w - -\n")).allValid);
  const Shown noTag = showInput(withEnding("[Event \"Club\"]\n\n1. e4 e5 *\n\n[FEN \"@ w - -\"]"));
  EXPECT_EQ(noTag.out, endingPrinted());
  EXPECT_FALSE(noTag.allValid);
  EXPECT_EQ(occurrences(noTag.err, "has no FEN tag"), 1U);
}

TEST(Show, KeepsTheCaretUnderItsCharacter) {
  const auto afterWideText = splitLines(showArgument("\u65E5\u672C\x1b x - -").err);
  EXPECT_EQ(afterWideText.at(1), "  \u65E5\u672C\uFFFD x - -");
  EXPECT_EQ(afterWideText.at(2), "        ^");

  const auto farRight = splitLines(showArgument(std::string(900, 'p') + " x - -").err);
  EXPECT_LT(farRight.at(1).size(), 110U);
  EXPECT_EQ(farRight.at(2).find('^'), farRight.at(1).find('x'));
}

TEST(Show, RefusesALongLineAndAnEmptyArgument) {
  const Shown shown = showInput(std::string(5000, '8') + withEnding("\n@ w - -"));
  EXPECT_FALSE(shown.allValid);
  EXPECT_EQ(shown.out, endingPrinted());
  EXPECT_EQ(splitLines(shown.err).at(0), "line 1: Error, the line is too long.");
  EXPECT_EQ(splitLines(showArgument("").err).at(0), refusalOf(""));
  EXPECT_THROW(showInput(" \n"), std::runtime_error);
}

TEST(Show, DrawsWhatIsNotChessWithANote) {
  for (const auto& [fen, note] : std::vector<std::pair<std::string, std::string>>{
           {"@ w k -", "'k' lets Black castle, but Black has no rook on h8 and no king on e8."},
           {"4k3/8/8/8/8/8/8/4K2R w KQ -", "'Q' lets White castle, but White has no rook on a1."},
           {"@ w - h3", "En passant on rank 3 goes with Black to move."},
           {"@ w - h6", "En passant on h6 needs a black pawn on h5, and there is none."},
           {"8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings."},
           {"k6P/8/8/8/8/8/8/K7 w - -", "A pawn is on h8, where no pawn can stand."}}) {
    const Shown shown = showArgument(withEnding(fen));
    EXPECT_TRUE(shown.allValid) << fen;
    EXPECT_EQ(splitLines(shown.out).size(), 11U) << fen;
    EXPECT_EQ(shown.err, "note: " + note + '\n');
  }
}

TEST(Show, PipesMatchTheAssignmentsExamples) {
  std::string fens;
  std::string drawings;
  for (const std::string& line :
       splitLines(readFile(fenkitRoot() / "client/ascii_art_examples.txt"))) {
    (line.empty() || line[0] == '|' ? drawings : fens) += line + '\n';
  }
  const Shown shown = showInput(fens, {{}, Style::kPipes});
  EXPECT_EQ(shown.out, drawings);
  EXPECT_EQ(shown.err, "");
}

TEST(Show, PipesJudgeOnlyTheFirstField) {
  EXPECT_FALSE(showArgument("8/8", Style::kPipes).allValid);
  const Shown shown = showArgument(kEnding + " x - -", Style::kPipes);
  EXPECT_TRUE(shown.allValid);
  EXPECT_EQ(occurrences(shown.err, refusalOf("@ x - -")), 1U);
}

TEST(Show, UnicodeHasCoordinatesAndColorOnlyWhenAsked) {
  const auto plain = splitLines(showArgument(kEnding + " w - -", Style::kUnicode).out);
  EXPECT_EQ(plain.at(0), "8  ·  ·  ·  ·  ·  ·  ♚  ·");
  EXPECT_EQ(plain.at(6), "2  ·  ·  ·  ·  ·  ·  ·  ♙");
  EXPECT_EQ(plain.at(8), "   a  b  c  d  e  f  g  h");
  EXPECT_EQ(plain.at(9), splitLines(endingPrinted()).at(8));

  const Shown colored = showInput(kEnding + " w - -", {{}, Style::kUnicode, false, true});
  EXPECT_EQ(occurrences(colored.out, "48;5;230m"), 32U);
  EXPECT_EQ(occurrences(colored.out, "\n1 \x1b[38;5;16;48;5;179m"), 1U) << "a1 is dark";
  EXPECT_EQ(occurrences(colored.out, "\x1b[0m\n"), 8U);
}

TEST(Show, SvgHoldsThePiecesAndNoOtherTypedText) {
  const std::string svg = showArgument(kEnding + " w - - <script>&", Style::kSvg).out;
  EXPECT_EQ(splitLines(svg).size(), 1U);
  EXPECT_EQ(occurrences(svg, "<title>" + kEnding + " w - -</title>"), 1U);
  EXPECT_EQ(occurrences(svg, R"("#black-king" x="600" y="0")"), 1U);
  EXPECT_EQ(occurrences(svg, R"("#white-pawn" x="700" y="600")"), 1U);
  EXPECT_EQ(occurrences(svg, "script"), 0U);
}

}  // namespace
}  // namespace fenkit::demo
