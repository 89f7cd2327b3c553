// The step `board`: the first eight lines of printBoard().
#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "fen_test_helpers.hpp"

static std::string boardOf(ChessGame& game) {
  std::istringstream printed(printedBy(game));
  std::string board;
  std::string line;
  for (int rank = 0; rank < 8 && std::getline(printed, line); rank++) {
    board += line + "\n";
  }
  return board;
}

// C++ joins string literals that stand next to each other.
const std::string CORNER_KINGS =
    "k . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . .\n"
    ". . . . . . . K\n";

TEST(Board, ALetterIsPrintedAsItself) {
  std::string fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -";
  ChessGame game(fen);
  EXPECT_EQ(boardOf(game),
            "r n b q k b n r\n"
            "p p p p p p p p\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            "P P P P P P P P\n"
            "R N B Q K B N R\n");
}

TEST(Board, ADigitIsThatManyDots) {
  std::string fen = "7k/1p6/2n5/3b4/4R3/5Q2/6P1/K7 w - -";
  ChessGame game(fen);
  EXPECT_EQ(boardOf(game),
            ". . . . . . . k\n"
            ". p . . . . . .\n"
            ". . n . . . . .\n"
            ". . . b . . . .\n"
            ". . . . R . . .\n"
            ". . . . . Q . .\n"
            ". . . . . . P .\n"
            "K . . . . . . .\n");
}

TEST(Board, AnyPieceOrDigitCanStandOnAnyRank) {
  const std::string ranks[] = {"8", "k7", "Q6n", "5rBp", "RN4bq", "3P2K1"};
  const std::string lines[] = {". . . . . . . .\n", "k . . . . . . .\n", "Q . . . . . . n\n",
                               ". . . . . r B p\n", "R N . . . . b q\n", ". . . P . . K .\n"};
  for (int first = 0; first < 6; first++) {
    std::string fen = ranks[first] + "/8/8";
    std::string board = lines[first] + lines[0] + lines[0];
    for (int i = first + 1; i < first + 6; i++) {
      fen += "/" + ranks[i % 6];
      board += lines[i % 6];
    }
    fen += " w - -";
    ChessGame game(fen);
    ASSERT_EQ(boardOf(game), board) << "for " << fen;
  }
}

TEST(Board, IsTheSameTheSecondTime) {
  std::string fen = "k7/8/8/8/8/8/8/7K w - -";
  ChessGame game(fen);
  EXPECT_EQ(boardOf(game), CORNER_KINGS);
  EXPECT_EQ(boardOf(game), CORNER_KINGS);
}

TEST(Board, BelongsToItsOwnGame) {
  std::string fen = "k7/8/8/8/8/8/8/7K w - -";
  std::string otherFen = "7k/8/8/8/8/8/8/K7 w - -";
  ChessGame game(fen);
  ChessGame other(otherFen);
  EXPECT_EQ(boardOf(game), CORNER_KINGS);
  EXPECT_NE(boardOf(other), CORNER_KINGS);
}
