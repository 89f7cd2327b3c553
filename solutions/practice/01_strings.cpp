// Strings and chars. "a" is text and 'a' is a char, and `+` joins text only to a std::string.
#include <gtest/gtest.h>

#include <string>

// Returns the last character of `word`, which is not empty.
char lastLetter(const std::string& word) {
  return word[word.length() - 1];
}

// Returns a text such as "Rex is 3".
std::string describe(const std::string& name, int age) {
  return name + " is " + std::to_string(age);
}

// These tests check your work. EXPECT_EQ(a, b) fails unless a equals b.
TEST(Strings, LastLetter) {
  EXPECT_EQ(lastLetter("dog"), 'g');
  EXPECT_EQ(lastLetter("horse"), 'e');
}

TEST(Strings, Describe) {
  EXPECT_EQ(describe("Rex", 3), "Rex is 3");
  EXPECT_EQ(describe("Tom", 12), "Tom is 12");
}
