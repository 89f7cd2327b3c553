// Values, references and const. A parameter is a copy, even of an object, unless it has a &.
#include <gtest/gtest.h>

#include <string>

// Adds "!" to the caller's own string.
void addExcitement(std::string& text) {
  text += "!";
}

// Returns `text` with a "?", and leaves the caller's string as it was.
std::string asQuestion(const std::string& text) {
  return text + "?";
}

TEST(References, ChangesTheCallersString) {
  std::string word = "Hello";
  addExcitement(word);
  EXPECT_EQ(word, "Hello!");
}

TEST(References, LeavesTheCallersString) {
  std::string word = "Why";
  EXPECT_EQ(asQuestion(word), "Why?");
  EXPECT_EQ(word, "Why");
}
