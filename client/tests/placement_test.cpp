// The step `placement`, for extra credit.
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

static std::string errorForRank(const std::string& rank) {
  return errorFor("4k3/8/8/" + rank + "/8/8/8/4K3 w - -");
}

static std::string errorForPieces(const std::string& pieces) {
  return errorFor(pieces + " w - -");
}

TEST(Placement, EightRanksOfEightSquaresAreAccepted) {
  for (const char* rank : {"8", "7p", "p7", "1p1p1p1p", "rnbqRNBQ"}) {
    EXPECT_EQ(errorForRank(rank), "no error") << "for " << rank;
  }
}

TEST(Placement, AnyPieceOrDigitCanStandOnAnyRank) {
  for (const char* pieces : {"8/Q6n/8/5rBp/RN4bq/8/3P2K1/k7", "k7/5rBp/8/RN4bq/3P2K1/8/8/Q6n",
                             "Q6n/RN4bq/8/3P2K1/8/8/k7/5rBp", "5rBp/3P2K1/8/8/k7/8/Q6n/RN4bq",
                             "RN4bq/8/8/k7/Q6n/8/5rBp/3P2K1", "3P2K1/k7/8/Q6n/5rBp/8/RN4bq/8"}) {
    EXPECT_EQ(errorForPieces(pieces), "no error") << "for " << pieces;
  }
}

TEST(Placement, EachRankHasEightSquares) {
  for (const char* rank : {"7", "p6", "8p", "4p4"}) {
    EXPECT_EQ(errorForRank(rank), "Error, pieces are invalid.") << "for " << rank;
  }
}

TEST(Placement, TheLastRankCountsToo) {
  for (const char* pieces : {"4k3/8/8/8/8/8/8/4K2", "4k3/8/8/8/8/8/8/4K4"}) {
    EXPECT_EQ(errorForPieces(pieces), "Error, pieces are invalid.") << "for " << pieces;
  }
}

TEST(Placement, SixtyFourSquaresInAllAreNotEnough) {
  EXPECT_EQ(errorForPieces("4k3/8/7/8p/8/8/8/4K3"), "Error, pieces are invalid.");
}

TEST(Placement, ThereAreEightRanks) {
  for (const char* pieces : {"4k3/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/8/4K3"}) {
    EXPECT_EQ(errorForPieces(pieces), "Error, pieces are invalid.") << "for " << pieces;
  }
}

TEST(Placement, ThereAreExactlySevenSlashes) {
  for (const char* pieces :
       {"4k3/8/8/8/8/8/8/4K3/", "/4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8//8/8/8/4K3"}) {
    EXPECT_EQ(errorForPieces(pieces), "Error, pieces are invalid.") << "for " << pieces;
  }
}

TEST(Placement, OnlyPieceLettersAndOneToEightAreUsed) {
  for (const char* rank : {"x7", "3A4", ".7", "p0p6", "9"}) {
    EXPECT_EQ(errorForRank(rank), "Error, pieces are invalid.") << "for " << rank;
  }
  for (const char* pieces : {"p0p6/4k3/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/4K3/p0p6"}) {
    EXPECT_EQ(errorForPieces(pieces), "Error, pieces are invalid.") << "for " << pieces;
  }
}

TEST(Placement, NoOtherCharacterIsAPiece) {
  const std::string letters = "KQRBNPkqrbnp";
  for (char symbol = '!'; symbol <= '~'; symbol++) {
    if (letters.find(symbol) == std::string::npos) {
      const std::string rank = {symbol, '7'};
      ASSERT_EQ(errorForPieces(rank + "/4k3/8/8/8/8/8/4K3"), "Error, pieces are invalid.") << rank;
      ASSERT_EQ(errorForPieces("4k3/8/8/8/8/8/4K3/" + rank), "Error, pieces are invalid.") << rank;
    }
  }
}

TEST(Placement, NoTwoDigitsStandSideBySide) {
  for (const char* rank : {"44", "p16", "71", "17", "26", "35", "53", "62"}) {
    EXPECT_EQ(errorForRank(rank), "Error, pieces are invalid.") << "for " << rank;
  }
}
