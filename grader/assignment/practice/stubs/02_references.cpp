// Values, references and const. A parameter is a copy, even of an object, unless it has a &.
#include <gtest/gtest.h>

#include <string>

// Adds "!" to the caller's own string.
// TODO(references): This changes only a copy. Make the parameter a reference: std::string&.
void addExcitement(std::string text) {
  text += "!";
}

// Returns `text` with a "?", and leaves the caller's string as it was.
// TODO(references): This changes the caller's string. Put `const` before the parameter's type, and
//   check: the compiler now shows you the line that does it. Then fix that line.
std::string asQuestion(std::string& text) {
  text += "?";
  return text;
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
