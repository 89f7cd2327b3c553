// The step `exception`. EXPECT_EQ(a, b) is JUnit's assertEquals.
#include <gtest/gtest.h>

#include <exception>
#include <string>

#include "InvalidFenException.hpp"

TEST(Exception, GetMessageReturnsTheMessage) {
  std::string text = "Oops";
  InvalidFenException error(text);
  EXPECT_EQ(error.getMessage(), "Oops");
}

TEST(Exception, WhatGivesTheSameText) {
  std::string text = "A message that is long enough to be kept on the heap.";
  InvalidFenException error(text);
  EXPECT_STREQ(error.what(), text.c_str());  // STREQ compares C strings by their characters.
}

TEST(Exception, CanBeCaughtAsAStandardException) {
  std::string text = "Oops";
  EXPECT_THROW(throw InvalidFenException(text), std::exception);
}

TEST(Exception, KeepsItsOwnCopyOfTheMessage) {
  std::string text = "One";
  InvalidFenException first(text);
  text = "Two";
  InvalidFenException second(text);
  EXPECT_EQ(first.getMessage(), "One");
  EXPECT_EQ(second.getMessage(), "Two");
}
