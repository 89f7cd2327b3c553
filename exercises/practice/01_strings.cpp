// Strings and chars. "a" is text and 'a' is a char, and `+` joins text only to a std::string.
#include <gtest/gtest.h>

#include <string>

// Returns the last character of `word`, which is not empty.
char lastLetter(const std::string& word) {
  // TODO(strings): Java's word.charAt(i) is word[i] here, and word.length() is the same.
  return word[0];
}

// Returns a text such as "Rex is 3".
std::string describe(const std::string& name, int age) {
  // TODO(strings): A number must become text before it can be joined: use std::to_string(age).
  (void)age;  // Delete this line: it only stops a warning that `age` is unused.
  return name + " is ";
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
