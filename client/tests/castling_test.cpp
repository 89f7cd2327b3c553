// The step `castling`.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "fen_test_helpers.hpp"
#include "near_misses.hpp"

const std::set<std::string> VALID_CASTLING = {"-",  "KQkq", "K",  "Q",  "k",   "q",   "KQ",  "Kk",
                                              "Kq", "Qk",   "Qq", "kq", "KQk", "KQq", "Kkq", "Qkq"};

static std::string errorForCastling(const std::string& options, const std::string& color = "w") {
  return errorFor("r3k2r/8/8/8/8/8/8/R3K2R " + color + " " + options + " -");
}

TEST(Castling, AllSixteenValuesAreAccepted) {
  for (const std::string& options : VALID_CASTLING) {
    EXPECT_EQ(errorForCastling(options, "w"), "no error") << "for " << options;
    EXPECT_EQ(errorForCastling(options, "b"), "no error") << "for " << options;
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
  for (const char* options :
       {"x", "R", "1", "HA", "HAha", "none", "Kx", "xq", "KQkqx", "-x", "|", ",", "?"}) {
    EXPECT_EQ(errorForCastling(options), "Error, castling is invalid.") << "for " << options;
  }
}

TEST(Castling, EveryNearMissIsRefused) {
  for (const std::string& options :
       nearMisses(VALID_CASTLING, {"?", "?Qkq", "K?kq", "KQ?q", "KQk?", "KQkq?", "-?"})) {
    ASSERT_EQ(errorForCastling(options, "w"), "Error, castling is invalid.") << "for " << options;
    ASSERT_EQ(errorForCastling(options, "b"), "Error, castling is invalid.") << "for " << options;
  }
}
