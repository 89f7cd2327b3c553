#include "support/kits.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

TEST(JsonText, KeepsTheOrderOfKeysAndWritesNumbersAsPeopleDo) {
  const Value value = Value::table()
                          .set("z", Value::list().add(76.49).add(90.0).add(INT64_MAX))
                          .set("a", Value::table())
                          .set("m", std::string("é\0\n\xff/", 6));
  EXPECT_EQ(toJson(value, -1),
            R"({"z":[76.49,90.0,9223372036854775807],"a":{},"m":"é\u0000\n\\xff/"})");
  EXPECT_EQ(toJson(Value::table().set("a", Strings{"b"}).set("c", Value())),
            "{\n  \"a\": [\n    \"b\"\n  ],\n  \"c\": null\n}");
}

TEST(JsonText, ReadsWhatItWritesAlsoAfterAByteOrderMark) {
  const std::string text = R"({"z":[true,false,null,-1,0.5],"a":"x\u0000y"})";
  EXPECT_EQ(toJson(parseJson("\xEF\xBB\xBF" + text).value(), -1), text);
}

TEST(JsonText, RefusesWhatIsBrokenOrTooDeep) {
  for (const std::string& text : Strings{"", "{", "[1] x", "\"\xff\"",
                                         std::string(100'000, '[') + std::string(100'000, ']')}) {
    EXPECT_FALSE(parseJson(text)) << text.substr(0, 10);
  }
}

}  // namespace
}  // namespace fenkit
