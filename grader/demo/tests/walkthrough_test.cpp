#include "walkthrough.hpp"

#include <gtest/gtest.h>

namespace fenkit::demo {
namespace {

Strings titlesOf(std::string_view fen) {
  Strings titles;
  for (const Step& step : walkThrough(readFen(fen))) {
    titles.push_back(step.title);
  }
  return titles;
}

TEST(Walkthrough, TakesEveryFieldAndThenChecksUpToTheFault) {
  EXPECT_EQ(
      titlesOf("8 w KK - 0 1"),
      (Strings{"A board or an exception?", "The Scanner takes field 1", "The Scanner takes field 2",
               "The Scanner takes field 3", "The Scanner takes field 4", "The rest is ignored",
               "Check the side to move: pass", "Check castling: throw"}));
  EXPECT_EQ(titlesOf("8"), (Strings{"A board or an exception?", "The Scanner takes field 1",
                                    "The Scanner has no next field: throw"}));
}

TEST(Walkthrough, LightsACharacterItsSquaresAndItsOutputTogether) {
  for (const Program program : {Program::kChessGame, Program::kAsciiArt}) {
    const Reading reading = readFen("r3k2r/8/8/8/3P4/8/8/R3K2R b KQkq d3", program);
    Square next = 0;
    for (const Step& step : walkThrough(reading)) {
      if (step.startsStage || !step.squaresUnfolded) {
        continue;
      }
      const auto symbol = static_cast<char>(reading.fen.at(step.focus.start));
      const bool isRun = isDigit(reading.fen[step.focus.start]);
      const Span columns = step.printed.columns;
      const std::string printed =
          splitLines(reading.output).at(step.printed.line).substr(columns.start, columns.length());
      const size_t offset = program == Program::kAsciiArt ? 1 : 0;
      const char empty = program == Program::kAsciiArt ? ' ' : '.';
      ASSERT_EQ(step.squares.size(), isRun ? static_cast<size_t>(symbol - '0') : 1U);
      for (size_t i = 0; i < step.squares.size(); i++) {
        EXPECT_EQ(step.squares[i], next++);
        EXPECT_EQ(printed.at(2 * i + offset), isRun ? empty : symbol);
      }
    }
    EXPECT_EQ(next, 64U);
  }
}

TEST(Walkthrough, ShowsWhatCastlingAndEnPassantMean) {
  const auto steps = walkThrough(readFen("r3k2r/8/8/8/3P4/8/8/R3K2R b Kq d3"));
  std::string lit;
  for (const size_t step : {6U, 7U}) {
    for (const Square square : steps.at(step).squares) {
      lit += squareName(square) + ' ';
    }
  }
  EXPECT_EQ(lit, "e1 h1 e8 a8 d3 ");
  EXPECT_EQ(steps[6].detail, "'Kq': White may castle kingside, and Black queenside.");
}

}  // namespace
}  // namespace fenkit::demo
