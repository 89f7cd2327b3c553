#include "support/json.hpp"

#include "support/kits.hpp"

namespace fenkit {
namespace {

TEST(JsonText, KeepsTheOrderOfKeysAndWritesNumbersAsPeopleDo) {
  const Json value = {
      {"z", {76.49, 90.0, INT64_MAX}}, {"a", Json::object()}, {"m", std::string("é\0\n\xff/", 6)}};
  EXPECT_EQ(jsonText(value, -1),
            R"({"z":[76.49,90.0,9223372036854775807],"a":{},"m":"é\u0000\n\\xff/"})");
  EXPECT_EQ(jsonText({{"a", Strings{"b"}}, {"c", nullptr}}),
            "{\n  \"a\": [\n    \"b\"\n  ],\n  \"c\": null\n}");
}

TEST(JsonText, ReadsWhatItWritesAlsoAfterAByteOrderMark) {
  const std::string text = R"({"z":[true,false,null,-1,0.5],"a":"x\u0000y"})";
  EXPECT_EQ(jsonText(readJson("\xEF\xBB\xBF" + text).value(), -1), text);
}

TEST(JsonText, RefusesWhatIsBrokenOrTooDeep) {
  for (const std::string& text : Strings{"", "{", "[1] x", "\"\xff\"",
                                         std::string(100'000, '[') + std::string(100'000, ']')}) {
    EXPECT_FALSE(readJson(text)) << text.substr(0, 10);
  }
}

}  // namespace
}  // namespace fenkit
