// The step `castling`.
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

static std::string errorForCastling(const std::string& options) {
  return errorFor("r3k2r/8/8/8/8/8/8/R3K2R w " + options + " -");
}

TEST(Castling, AllSixteenValuesAreAccepted) {
  for (const char* options : {"-", "K", "Q", "k", "q", "KQ", "Kk", "Kq", "Qk", "Qq", "kq", "KQk",
                              "KQq", "Kkq", "Qkq", "KQkq"}) {
    EXPECT_EQ(errorForCastling(options), "no error") << "for " << options;
  }
}

TEST(Castling, ALetterComesAtMostOnce) {
  for (const char* options : {"KK", "QQ", "kk", "qq", "KQQ", "KQK", "KQKQ"}) {
    EXPECT_EQ(errorForCastling(options), "Error, castling is invalid.") << "for " << options;
  }
}

TEST(Castling, TheLettersComeInOrder) {
  for (const char* options : {"QK", "qk", "kK", "qQ", "kqKQ", "KkQq"}) {
    EXPECT_EQ(errorForCastling(options), "Error, castling is invalid.") << "for " << options;
  }
}

TEST(Castling, ADashStandsAlone) {
  for (const char* options : {"K-", "-K", "K-q", "KQk-", "KQkq-", "--"}) {
    EXPECT_EQ(errorForCastling(options), "Error, castling is invalid.") << "for " << options;
  }
}

TEST(Castling, OtherCharactersAreRefused) {
  for (const char* options : {"x", "R", "1", "Kx", "xq", "KQkqx", "-x", "|", ",", "?"}) {
    EXPECT_EQ(errorForCastling(options), "Error, castling is invalid.") << "for " << options;
  }
}
