// The step `fields`.
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"

const std::string KINGS = "4k3/8/8/8/8/8/8/4K3";

TEST(Fields, FourAreAccepted) {
  EXPECT_EQ(errorFor(KINGS + " w - -"), "no error");
}

TEST(Fields, LaterOnesAreIgnored) {
  EXPECT_EQ(errorFor(KINGS + " w - - 0"), "no error");
  EXPECT_EQ(errorFor(KINGS + " w - - 0 1"), "no error");
  EXPECT_EQ(errorFor(KINGS + " w - - any words"), "no error");
  EXPECT_EQ(errorFor(KINGS + " w - - 0 1 2"), "no error");
}

TEST(Fields, ExtraSpacesAreIgnored) {
  EXPECT_EQ(errorFor(KINGS + "   w  -    -"), "no error");
  EXPECT_EQ(errorFor(" " + KINGS + " w - - "), "no error");
}

TEST(Fields, FewerThanFourAreRefused) {
  EXPECT_EQ(errorFor(KINGS + " w -"), "Error, missing fields.");
  EXPECT_EQ(errorFor(KINGS + "  w  - "), "Error, missing fields.");
  EXPECT_EQ(errorFor(KINGS + " w"), "Error, missing fields.");
  EXPECT_EQ(errorFor(KINGS), "Error, missing fields.");
  EXPECT_EQ(errorFor("    "), "Error, missing fields.");
  EXPECT_EQ(errorFor(""), "Error, missing fields.");
}

TEST(Fields, TheConstructorPrintsNothing) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  EXPECT_NO_THROW(errorFor(KINGS + " w - -"));
  EXPECT_NO_THROW(errorFor(KINGS + " w -"));
  const std::string out = testing::internal::GetCapturedStdout();
  const std::string err = testing::internal::GetCapturedStderr();
  EXPECT_EQ(out + err, "");
}
