// toml11 stands in where toml++ is not packaged, so both must read the kit's files alike.
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {

// toml_11.cpp, built under this name.
Value parseWithToml11(const std::string& text, const std::string& fileName);

namespace {

// toml11 keeps no order of keys.
Value withSortedKeys(const Value& value) {
  if (value.kind() != Value::Kind::Table) {
    return value.kind() == Value::Kind::List ? Value::listOf(value.items(), withSortedKeys) : value;
  }
  Strings keys = value.keys();
  std::sort(keys.begin(), keys.end());
  Value sorted = Value::table();
  for (const std::string& key : keys) {
    sorted.set(key, withSortedKeys(value[key]));
  }
  return sorted;
}

TEST(TomlBackEnds, ReadTheKitAlike) {
  size_t compared = 0;
  for (const char* folder : {"grader/assignment", "grader/cpp", "grader/packaging", "solutions"}) {
    for (const auto& [name, text] : readFolder(sourceFolder() / folder)) {
      if (name.ends_with(".toml")) {
        EXPECT_EQ(toJson(withSortedKeys(parseWithToml11(text, name))),
                  toJson(withSortedKeys(parseToml(text, name))))
            << name;
        compared++;
      }
    }
  }
  EXPECT_GT(compared, 20U);
}

TEST(TomlBackEnds, GiveATimeAsTextAndNameABrokenFile) {
  for (const auto parse : {parseToml, parseWithToml11}) {
    EXPECT_EQ(parse("due = 2026-03-02T23:59:00-08:00", "a")["due"].text(),
              "2026-03-02T23:59:00-08:00");
    EXPECT_TRUE(says(messageOf<GraderFault>([&] { parse("a = = 1", "mine.toml"); }), "mine.toml"));
  }
}

}  // namespace
}  // namespace fenkit
