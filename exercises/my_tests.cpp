// Extra credit: your own tests. They earn points for each faulty ChessGame that they expose.
#include <gtest/gtest.h>

#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"

TEST(MyTests, AcceptsTwoKingsAlone) {
  std::string fen = "4k3/8/8/8/8/8/8/4K3 w - -";
  EXPECT_NO_THROW(ChessGame game(fen));
}

// TODO(own-tests): Add a test for each mistake that someone could make in ChessGame.
//   EXPECT_THROW(statement, InvalidFenException) checks that a FEN is refused.
//   client/tests/helpers.hpp shows how to get at a message, and at what printBoard() prints.
