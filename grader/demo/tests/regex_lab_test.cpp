#include "regex_lab.hpp"

#include <gtest/gtest.h>

#include <set>

#include "lab_values.hpp"
#include "reference.hpp"

namespace fenkit::demo {
namespace {

using Values = std::set<std::string>;

// The valid values that `pattern` refuses, and the invalid ones that it is shown to let through.
Values mistakesOf(const std::string& pattern, Field field, RegexCall call = RegexCall::kMatch) {
  const Json result = tryPattern(pattern, field, call);
  EXPECT_EQ(result["problem"].get<std::string>(), "");
  const Strings leaks = result["extraLeaks"];
  Values mistakes(leaks.begin(), leaks.end());
  for (const Json& trial : result["featured"]) {
    if (trial["isValid"].get<bool>() == trial["match"].is_null()) {
      mistakes.insert(trial["text"].get<std::string>());
    }
  }
  return mistakes;
}

TEST(RegexLab, FeaturesEveryValidValueAndSixteenNearMisses) {
  for (const Field field : {kCastling, kEnPassant}) {
    int valid = 0;
    int featured = 0;
    for (const LabValue& value : labValues(field)) {
      EXPECT_EQ(value.isValid, !reference::refusal(fenWith(field, value.text))) << value.text;
      valid += value.isValid ? 1 : 0;
      featured += value.isFeatured ? 1 : 0;
    }
    EXPECT_EQ(valid, field == kCastling ? 16 : 17);
    EXPECT_EQ(featured, valid + 16);
  }
}

TEST(RegexLab, FindsNoMistakeInARightPattern) {
  EXPECT_EQ(mistakesOf("(?=.)K?Q?k?q?|-", kCastling), Values());
  EXPECT_EQ(mistakesOf("^([a-h](3|6)|-)$", kEnPassant, RegexCall::kSearch), Values());
}

TEST(RegexLab, ExposesTheUsualMistakes) {
  EXPECT_EQ(mistakesOf("K?Q?k?q?", kCastling), Values{"-"});
  EXPECT_EQ(mistakesOf("-|KQkq", kCastling).size(), 14U);
  EXPECT_EQ(mistakesOf("-|[KQkq]+", kCastling).count("KK"), 1U);
  EXPECT_EQ(mistakesOf("-?K?Q?k?q?", kCastling).count("-K"), 1U);
  EXPECT_EQ(mistakesOf("-|[a-h][3,6]", kEnPassant).count("e,"), 1U);
  EXPECT_EQ(mistakesOf("-|[a-i][36]", kEnPassant), (Values{"i3", "i6"}));
  EXPECT_EQ(mistakesOf("-|[a-h][36]", kEnPassant, RegexCall::kSearch).count("e66"), 1U);
  EXPECT_EQ(mistakesOf("-|([a-h][36])+", kEnPassant).count("e3e3"), 1U);
}

TEST(RegexLab, SaysWhereAPatternIsMalformed) {
  const Json result = tryPattern("\u00E9K)q", kCastling, RegexCall::kMatch);
  EXPECT_NE(result["problem"].get<std::string>().find("Boost.Regex says: "), std::string::npos);
  EXPECT_EQ(result["problem"].get<std::string>().find("HERE"), std::string::npos);
  EXPECT_EQ(result["problemAt"], 2U);
}

TEST(RegexLab, StopsAPatternThatRunsAway) {
  std::string slowOnEveryValue;  // Too few tries for Boost to give up on any one value.
  for (int i = 0; i < 16; i++) {
    slowOnEveryValue += "(|)";
  }
  for (const std::string& pattern :
       {std::string("((((.*)*)*)*){40}!"), slowOnEveryValue + "(?!)"}) {
    EXPECT_NE(tryPattern(pattern, kCastling, RegexCall::kMatch)["problem"].get<std::string>().find(
                  "runs away"),
              std::string::npos)
        << pattern;
  }
}

TEST(RegexLab, RefusesALongPattern) {
  EXPECT_EQ(mistakesOf(std::string(kLongestPattern, 'K'), kCastling).size(), 16U);
  EXPECT_EQ(
      tryPattern(std::string(kLongestPattern + 1, 'K'), kCastling, RegexCall::kMatch)["problem"]
          .get<std::string>(),
      "The pattern is too long: the limit is 200 characters.");
}

TEST(RegexLab, HintsAtTextThatIsNotMeantForThePattern) {
  for (const auto& [pattern, hint] :
       std::vector<std::pair<std::string, std::string>>{{"\"K\"", "quotes"},
                                                        {"e\\\\d", "backslash"},
                                                        {"- | K", "space"},
                                                        {"\u2013", "en dash"}}) {
    EXPECT_NE(
        tryPattern(pattern, kCastling, RegexCall::kMatch)["hint"].get<std::string>().find(hint),
        std::string::npos)
        << hint;
  }
}

}  // namespace
}  // namespace fenkit::demo
