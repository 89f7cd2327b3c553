// The step `color`.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "fen_test_helpers.hpp"
#include "near_misses.hpp"

static std::string errorForColor(const std::string& color) {
  return errorFor("4k3/8/8/8/8/8/8/4K3 " + color + " - -");
}

TEST(Color, WhiteAndBlackAreAccepted) {
  EXPECT_EQ(errorForColor("w"), "no error");
  EXPECT_EQ(errorForColor("b"), "no error");
}

TEST(Color, AnyOtherCharacterIsRefused) {
  for (const char* color : {"x", "k", "W", "B", "-", "1", "|", ","}) {
    // What follows << is printed only if the check fails.
    EXPECT_EQ(errorForColor(color), "Error, active color is invalid.") << "for " << color;
  }
}

TEST(Color, MoreThanOneCharacterIsRefused) {
  for (const char* color : {"white", "black", "wb", "ww", "xw"}) {
    EXPECT_EQ(errorForColor(color), "Error, active color is invalid.") << "for " << color;
  }
}

TEST(Color, EveryNearMissIsRefused) {
  for (const std::string& color : nearMisses({"w", "b"}, {"?", "w?", "b?"})) {
    // Unlike EXPECT_EQ, ASSERT_EQ ends the test at its first failure.
    ASSERT_EQ(errorForColor(color), "Error, active color is invalid.") << "for " << color;
  }
}
