// The step `status`: the last three lines of printBoard().
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

static std::string statusOf(ChessGame& game) {
  std::string printed = printedBy(game);
  int lineEnds = 0;
  for (std::size_t i = printed.length(); i > 0; i--) {
    if (printed[i - 1] == '\n' && ++lineEnds == 4) {
      return printed.substr(i);
    }
  }
  return printed;
}

TEST(Status, WhiteMovesAndNothingIsPossible) {
  std::string fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
  ChessGame game(fen);
  EXPECT_EQ(statusOf(game),
            "It is white's move.\n"
            "It is not possible to castle.\n"
            "En passant is not available.\n");
}

TEST(Status, BlackMoves) {
  std::string fen = "4k3/8/8/8/8/8/8/4K3 b - -";
  ChessGame game(fen);
  EXPECT_EQ(statusOf(game),
            "It is black's move.\n"
            "It is not possible to castle.\n"
            "En passant is not available.\n");
}

TEST(Status, TheCastlingOptionsAreListed) {
  for (const std::string options : {"KQkq", "K", "Q", "k", "q", "KQ", "Kk", "Kq", "Qk", "Qq", "kq",
                                    "KQk", "KQq", "Kkq", "Qkq"}) {
    std::string fen = "r3k2r/8/8/8/8/8/8/R3K2R w " + options + " -";
    ChessGame game(fen);
    ASSERT_EQ(statusOf(game), "It is white's move.\nThe castling options are: " + options +
                                  "\nEn passant is not available.\n");
  }
}

TEST(Status, EnPassantIsAvailableOnRankSix) {
  for (char file = 'a'; file <= 'h'; file++) {
    std::string fen = std::string("4k3/8/8/pppppppp/8/8/8/4K3 w - ") + file + "6";
    ChessGame game(fen);
    ASSERT_EQ(statusOf(game),
              "It is white's move.\n"
              "It is not possible to castle.\n"
              "En passant is available.\n")
        << "for " << fen;
  }
}

TEST(Status, EnPassantIsAvailableOnRankThree) {
  for (char file = 'a'; file <= 'h'; file++) {
    std::string fen = std::string("r3k2r/8/8/8/PPPPPPPP/8/8/R3K2R b KQkq ") + file + "3";
    ChessGame game(fen);
    ASSERT_EQ(statusOf(game),
              "It is black's move.\n"
              "The castling options are: KQkq\n"
              "En passant is available.\n")
        << "for " << fen;
  }
}

TEST(Status, BelongsToItsOwnGame) {
  std::string fen = "4k3/8/8/8/8/8/8/4K3 w - -";
  std::string otherFen = "r3k2r/8/8/8/3pP3/8/8/R3K2R b KQkq e3";
  ChessGame game(fen);
  ChessGame other(otherFen);
  EXPECT_EQ(statusOf(game),
            "It is white's move.\n"
            "It is not possible to castle.\n"
            "En passant is not available.\n");
}
