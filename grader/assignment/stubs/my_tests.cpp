// Extra credit: your own tests. They earn points for each faulty ChessGame that they expose.
#include <gtest/gtest.h>

#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include "fen_test_helpers.hpp"

TEST(MyTests, AcceptsTwoKingsAlone) {
  std::string fen = "4k3/8/8/8/8/8/8/4K3 w - -";
  EXPECT_NO_THROW(ChessGame game(fen));
}

// TODO(own-tests): Add a test for each mistake that someone could make in ChessGame.
//   EXPECT_THROW(statement, InvalidFenException) checks that a FEN is refused.
//   errorFor(fen) gives the message for a FEN, and printedBy(game) what printBoard() prints.
