// Not a step: Scanner is given. Every expected value here is what java.util.Scanner gives in
// Java 17, so this file also shows how a Scanner splits text.
#include "Scanner.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

using Tokens = std::vector<std::string>;

static Tokens tokensOf(Scanner scanner) {
  Tokens tokens;
  while (scanner.hasNext()) {
    tokens.push_back(scanner.next());
  }
  return tokens;
}

static Tokens tokensOf(const std::string& text, const std::string& delimiter) {
  return tokensOf(Scanner(text).useDelimiter(delimiter));
}

TEST(Scanner, SplitsAtRunsOfWhiteSpace) {
  EXPECT_EQ(tokensOf(Scanner("red green blue")), Tokens({"red", "green", "blue"}));
  EXPECT_EQ(tokensOf(Scanner("  red   green ")), Tokens({"red", "green"}));
  EXPECT_EQ(tokensOf(Scanner("a\tb\r\nc\n")), Tokens({"a", "b", "c"}));
  EXPECT_EQ(tokensOf(Scanner("")), Tokens());
  EXPECT_EQ(tokensOf(Scanner("   ")), Tokens());
}

TEST(Scanner, SkipsOneDelimiterAtEitherEnd) {
  EXPECT_EQ(tokensOf("a/b/c", "/"), Tokens({"a", "b", "c"}));
  EXPECT_EQ(tokensOf("/a/b/", "/"), Tokens({"a", "b"}));
  EXPECT_EQ(tokensOf("/", "/"), Tokens());
}

TEST(Scanner, FindsAnEmptyTokenBetweenTwoDelimiters) {
  EXPECT_EQ(tokensOf("a//b", "/"), Tokens({"a", "", "b"}));
  EXPECT_EQ(tokensOf("//a", "/"), Tokens({"", "a"}));
  EXPECT_EQ(tokensOf("a//", "/"), Tokens({"a", ""}));
  EXPECT_EQ(tokensOf("//", "/"), Tokens(1, ""));
  EXPECT_EQ(tokensOf("a  b", " "), Tokens({"a", "", "b"}));
}

TEST(Scanner, TheDelimiterIsARegularExpression) {
  EXPECT_EQ(tokensOf("a  b", " +"), Tokens({"a", "b"}));
  EXPECT_EQ(tokensOf("a, b,c", ",\\s*"), Tokens({"a", "b", "c"}));
  EXPECT_EQ(tokensOf("a1b22c", "\\d+"), Tokens({"a", "b", "c"}));
  EXPECT_EQ(tokensOf("a.b", "\\."), Tokens({"a", "b"}));
  EXPECT_EQ(tokensOf("a.b", "."), Tokens(2, ""));
}

TEST(Scanner, ADelimiterThatCanBeEmptyGivesSingleCharacters) {
  EXPECT_EQ(tokensOf("abc", ""), Tokens({"a", "b", "c"}));
  EXPECT_EQ(tokensOf("ab  c", "\\s*"), Tokens({"a", "b", "c"}));
}

TEST(Scanner, TheDelimiterCanChangeOnTheWay) {
  Scanner scanner("a b/c");
  EXPECT_EQ(scanner.next(), "a");
  scanner.useDelimiter("/");
  EXPECT_EQ(scanner.next(), " b");
  EXPECT_EQ(scanner.next(), "c");
  EXPECT_THROW(scanner.next(), NoSuchElementException);
}

TEST(Scanner, ReadsWholeNumbers) {
  Scanner numbers("7 -7 +7 007 1,234 2147483647");
  for (const int number : {7, -7, 7, 7, 1234, 2147483647}) {
    EXPECT_EQ(numbers.nextInt(), number);
  }
  for (const char* text : {"2147483648", "1,23", "1.5", "7a", "-", "0x1F", ""}) {
    EXPECT_FALSE(Scanner(text).hasNextInt()) << "for " << text;
  }
}

TEST(Scanner, KeepsATokenThatIsNotANumber) {
  Scanner scanner("x 5");
  EXPECT_THROW(scanner.nextInt(), NoSuchElementException);
  EXPECT_EQ(scanner.next(), "x");
  EXPECT_EQ(scanner.nextInt(), 5);
}
