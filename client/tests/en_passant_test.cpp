// The step `en-passant`.
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

static std::string errorForSquare(const std::string& square) {
  return errorFor("4k3/8/8/pppppppp/8/8/8/4K3 w - " + square);
}

TEST(EnPassant, ADashIsAccepted) {
  EXPECT_EQ(errorForSquare("-"), "no error");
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
  for (const char* square : {"e", "6", "6e", "e66", "ee6", "e6x", "xe6", "e6e6"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}

TEST(EnPassant, ADashStandsAlone) {
  for (const char* square : {"--", "-6", "e-", "-e6", "e6-"}) {
    EXPECT_EQ(errorForSquare(square), "Error, en passant is invalid.") << "for " << square;
  }
}
