#include "line_reader.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace fenkit::demo {
namespace {

Strings linesRead(const std::string& bytes) {
  std::stringbuf input(bytes);
  LineReader reader(input);
  Strings found;
  while (const auto line = reader.next()) {
    EXPECT_EQ(line->number, found.size() + 1);
    found.push_back(line->isTooLong ? "too long" : line->text);
  }
  return found;
}

std::string asUtf16(std::u16string_view text, bool isBigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit & 0xFF);
    bytes += isBigEndian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(LineReader, ReadsTheSameLinesHoweverTheyWereSaved) {
  const Strings expected{"w \u2013", "", "b"};
  for (const std::string& bytes :
       {std::string("w \u2013\n\nb\n"), std::string("w \u2013\r\rb"),
        std::string("\uFEFFw \u2013\r\n\r\nb\r\n"), std::string("w \x96\r\n\r\nb"),
        asUtf16(u"\uFEFFw \u2013\r\n\r\nb\r\n", false), asUtf16(u"\uFEFFw \u2013\n\nb", true)}) {
    EXPECT_EQ(linesRead(bytes), expected) << testing::PrintToString(bytes);
  }
}

TEST(LineReader, ReadsTheShortestInputs) {
  EXPECT_TRUE(linesRead("").empty());
  EXPECT_EQ(linesRead("8"), Strings{"8"});
  EXPECT_EQ(linesRead("\n8"), (Strings{"", "8"}));
}

TEST(LineReader, JoinsSurrogatesAndMarksBrokenOnes) {
  EXPECT_EQ(linesRead(asUtf16(u"\uFEFF\U0001F600\n\xD800", false) + 'x'),
            (Strings{"\U0001F600", "\uFFFD"}));
}

TEST(LineReader, CountsTheLimitInCharacters) {
  const std::string longest = replaceAll(std::string(kLongestLine, 'x'), "x", "\U0001F600");
  EXPECT_EQ(linesRead(longest + "\n" + std::string(kLongestLine + 1, 'x') + "\nb"),
            (Strings{longest, "too long", "b"}));
}

TEST(LineReader, ReadsNoFurtherThanItMust) {
  const std::string bytes = "first\n" + std::string(100 * kLongestLine, 'x') + "\nlast";
  std::stringbuf input(bytes);
  LineReader reader(input);
  const auto consumed = [&] { return bytes.size() - static_cast<size_t>(input.in_avail()); };
  EXPECT_EQ(reader.next().value().text, "first");
  EXPECT_EQ(consumed(), 6U);
  EXPECT_TRUE(reader.next().value().isTooLong);
  EXPECT_LT(consumed(), 5 * kLongestLine);
  EXPECT_EQ(reader.next().value().text, "last");
}

}  // namespace
}  // namespace fenkit::demo
