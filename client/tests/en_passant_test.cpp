// The step `en-passant`.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "fen_test_helpers.hpp"
#include "near_misses.hpp"

static std::string errorForSquare(const std::string& square) {
  return errorFor("4k3/8/8/pppppppp/8/8/8/4K3 w - " + square);
}

TEST(EnPassant, ADashIsAccepted) {
  EXPECT_EQ(errorForSquare("-"), "no error");
  EXPECT_EQ(errorFor("4k3/8/8/8/8/8/8/4K3 b - -"), "no error");
}

TEST(EnPassant, EveryFileIsAcceptedOnRanksThreeAndSix) {
  for (char letter = 'a'; letter <= 'h'; letter++) {
    const std::string file(1, letter);
    EXPECT_EQ(errorFor("4k3/8/8/8/PPPPPPPP/8/8/4K3 b - " + file + "3"), "no error") << file << 3;
    EXPECT_EQ(errorForSquare(file + "6"), "no error") << file << 6;
  }
}

TEST(EnPassant, OtherRanksAreRefused) {
  for (const char* square : {"e0", "e1", "e2", "e4", "e5", "e7", "e8", "e9", "e|", "e,"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}

TEST(EnPassant, OtherFilesAreRefused) {
  for (const char* square : {"i6", "k6", "z6", "E6", "16", "`6"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}

TEST(EnPassant, TheSquareIsOneLetterAndOneDigit) {
  for (const char* square : {"e", "6", "6e", "e66", "e33", "ee6", "e6x", "xe6", "e6e6"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}

TEST(EnPassant, ADashStandsAlone) {
  for (const char* square : {"--", "-6", "e-", "-e6", "e6-"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}

TEST(EnPassant, EveryNearMissIsRefused) {
  const std::set<std::string> valid = {"-",  "a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3",
                                       "a6", "b6", "c6", "d6", "e6", "f6", "g6", "h6"};
  const std::string blackMoves = "4k3/8/8/8/PPPPPPPP/8/8/4K3 b - ";
  for (const std::string& square : nearMisses(valid, {"?", "?3", "?6", "e?", "e6?", "-?"})) {
    ASSERT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
    ASSERT_EQ(errorFor(blackMoves + square), "Error, en passant is invalid.") << "for " << square;
  }
}
