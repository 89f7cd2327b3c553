#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

const std::string ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R";

static std::string printedFor(std::string fen) {
  ChessGame game(fen);
  return printedBy(game);
}

TEST(MyTests, CountsTheFields) {
  EXPECT_EQ(errorFor(ROOKS + " w -"), "Error, missing fields.");
  EXPECT_EQ(errorFor(ROOKS + " w - - 0 1"), "no error");
}

TEST(MyTests, ChecksTheWholeColor) {
  EXPECT_EQ(errorFor(ROOKS + " white - -"), "Error, active color is invalid.");
}

TEST(MyTests, ChecksCastling) {
  EXPECT_EQ(errorFor(ROOKS + " w Kq -"), "no error");
  EXPECT_EQ(errorFor(ROOKS + " w KK -"), "Error, castling is invalid.");
  EXPECT_EQ(errorFor(ROOKS + " w QK -"), "Error, castling is invalid.");
}

TEST(MyTests, ChecksEnPassant) {
  EXPECT_EQ(errorFor("4k3/8/8/4p3/8/8/8/4K3 w - e6"), "no error");
  EXPECT_EQ(errorFor(ROOKS + " w - e5"), "Error, en passant is invalid.");
  EXPECT_EQ(errorFor(ROOKS + " w - i6"), "Error, en passant is invalid.");
}

TEST(MyTests, PrintsTheBoardAndTheState) {
  EXPECT_EQ(printedFor("r3k2r/8/8/8/3P4/8/8/R3K2R b Kq d3"),
            "r . . . k . . r\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            ". . . P . . . .\n"
            ". . . . . . . .\n"
            ". . . . . . . .\n"
            "R . . . K . . R\n"
            "It is black's move.\n"
            "The castling options are: Kq\n"
            "En passant is available.\n");
}
