// Boost.Regex. Patterns are written as in Java: docs/java-to-cpp.md has a table of them.
#include <gtest/gtest.h>

#include <boost/regex.hpp>
#include <string>

// Is all of `text` a room number: one capital letter, and then exactly three digits?
bool isRoomNumber(const std::string& text) {
  // TODO(regex): Finish the pattern. Then see what regex_search lets through: it looks for a match
  //   in any part of the text, where regex_match wants all of it to match.
  static const boost::regex pattern("[A-Z]");  // static: it is built once, not on each call.
  return boost::regex_search(text, pattern);
}

TEST(Regex, ALetterAndThreeDigits) {
  EXPECT_TRUE(isRoomNumber("B204"));
  EXPECT_TRUE(isRoomNumber("Z009"));
  EXPECT_FALSE(isRoomNumber("B20"));
  EXPECT_FALSE(isRoomNumber("b204"));
}

TEST(Regex, NothingBeforeOrAfter) {
  EXPECT_FALSE(isRoomNumber("B2045"));
  EXPECT_FALSE(isRoomNumber("Room B204"));
}
