// Boost.Regex. Patterns are written as in Java: docs/java-to-cpp.md has a table of them.
#include <gtest/gtest.h>

#include <boost/regex.hpp>
#include <string>

// Is all of `text` a room number: one capital letter, and then exactly three digits?
bool isRoomNumber(const std::string& text) {
  static const boost::regex pattern("[A-Z][0-9]{3}");  // static: it is built once.
  return boost::regex_match(text, pattern);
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
