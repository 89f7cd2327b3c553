#include "regex_lab.hpp"

#include <gtest/gtest.h>

#include <set>

namespace demo {
namespace {

using Values = std::set<std::string>;

// The valid values that `pattern` refuses, and the invalid ones that it lets through.
Values mistakesOf(TextView pattern, Field field, RegexCall call = RegexCall::kMatch) {
  const LabResult result = tryPattern(pattern, field, call);
  EXPECT_EQ(result.problem, "");
  Values mistakes;
  for (const auto& [value, match] : result.trials) {
    if (value->isValid != match.has_value()) {
      mistakes.insert(value->text);
    }
  }
  return mistakes;
}

TEST(RegexLab, FeaturesEveryValidValueAndSixteenNearMisses) {
  for (const Field field : {kCastling, kEnPassant}) {
    int valid = 0;
    int featured = 0;
    for (const LabValue& value : labValues(field)) {
      valid += value.isValid ? 1 : 0;
      featured += value.isFeatured ? 1 : 0;
    }
    EXPECT_EQ(valid, field == kCastling ? 16 : 17);
    EXPECT_EQ(featured, valid + 16);
  }
}

TEST(RegexLab, FindsNoMistakeInARightPattern) {
  EXPECT_EQ(mistakesOf(U"(?=.)K?Q?k?q?|-", kCastling), Values());
  EXPECT_EQ(mistakesOf(U"^([a-h](3|6)|-)$", kEnPassant, RegexCall::kSearch), Values());
}

TEST(RegexLab, ExposesTheUsualMistakes) {
  EXPECT_EQ(mistakesOf(U"K?Q?k?q?", kCastling), Values{"-"});
  EXPECT_EQ(mistakesOf(U"-|KQkq", kCastling).size(), 14U);
  EXPECT_EQ(mistakesOf(U"-|[KQkq]+", kCastling).count("KK"), 1U);
  EXPECT_EQ(mistakesOf(U"-?K?Q?k?q?", kCastling).count("-K"), 1U);
  EXPECT_EQ(mistakesOf(U"-|[a-h][3,6]", kEnPassant).count("a,"), 1U);
  EXPECT_EQ(mistakesOf(U"-|[a-i][36]", kEnPassant), (Values{"i3", "i6"}));
  EXPECT_EQ(mistakesOf(U"-|[a-h][36]", kEnPassant, RegexCall::kSearch).count("e33"), 1U);
}

TEST(RegexLab, SaysWhereAPatternIsMalformed) {
  const LabResult result = tryPattern(U"\u00E9K)q", kCastling, RegexCall::kMatch);
  EXPECT_NE(result.problem.find("Boost.Regex says: "), std::string::npos);
  EXPECT_EQ(result.problem.find("HERE"), std::string::npos);
  EXPECT_EQ(result.problemAt, 2U);
}

TEST(RegexLab, StopsAPatternThatRunsAway) {
  Text slowOnEveryValue;  // Too few tries for Boost to give up on any one value.
  for (int i = 0; i < 16; i++) {
    slowOnEveryValue += U"(|)";
  }
  for (const Text& pattern : {Text(U"((((.*)*)*)*){40}!"), slowOnEveryValue + U"(?!)"}) {
    EXPECT_NE(tryPattern(pattern, kCastling, RegexCall::kMatch).problem.find("runs away"),
              std::string::npos)
        << toUtf8(pattern);
  }
}

TEST(RegexLab, RefusesALongPattern) {
  EXPECT_EQ(mistakesOf(Text(kLongestPattern, U'K'), kCastling).size(), 16U);
  EXPECT_EQ(tryPattern(Text(kLongestPattern + 1, U'K'), kCastling, RegexCall::kMatch).problem,
            "The pattern is too long: the limit is 200 characters.");
}

TEST(RegexLab, HintsAtTextThatIsNotMeantForThePattern) {
  for (const auto& [pattern, hint] :
       std::vector<std::pair<Text, std::string>>{{U"\"K\"", "quotes"},
                                                 {U"e\\\\d", "backslash"},
                                                 {U"- | K", "space"},
                                                 {U"\u2013", "en dash"}}) {
    EXPECT_NE(tryPattern(pattern, kCastling, RegexCall::kMatch).hint.find(hint), std::string::npos)
        << hint;
  }
}

}  // namespace
}  // namespace demo
