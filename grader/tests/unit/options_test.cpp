#include "support/options.hpp"

#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// What a command with one of everything makes of the call, or why it refuses it.
std::string readingOf(const std::string& call) {
  bool yes = false;
  std::string out;
  uint64_t jobs = 0;
  Strings earlier;
  std::string path;
  Strings rest;
  Options options("try", "");
  options.flag("-y,--yes", yes, "");
  options.text("--out DIR", out, "");
  options.number("--jobs N", jobs, 1, 256, "");
  options.texts("--earlier PATH", earlier, "");
  options.word("PATH", path, "", Options::kRequired);
  options.words("REST", rest, "");
  try {
    options.parse(call.empty() ? Strings{} : split(call, ' '));
  } catch (const UsageError& error) {
    return splitLines(error.what()).at(0);
  }
  return join(
      {yes ? "yes" : "no", out, std::to_string(jobs), join(earlier, "+"), path, join(rest, "+")},
      "|");
}

TEST(CommandOptions, FlagsAndWordsComeInAnyOrder) {
  EXPECT_EQ(readingOf("a --out b -y c --jobs 010 d"), "yes|b|10||a|c+d");
  EXPECT_EQ(readingOf("--yes --earlier x a --out=b=c --earlier y"), "yes|b=c|0|x+y|a|");
  EXPECT_EQ(readingOf("--out --yes a"), "no|--yes|0||a|");
  EXPECT_EQ(readingOf("--yes=true a"), "yes||0||a|");
  EXPECT_EQ(readingOf("--yes=false a"), "no||0||a|");
}

TEST(CommandOptions, AWordMayStartWithADash) {
  EXPECT_EQ(readingOf("- -1 -K - -- b"), "no||0||-|-1+-K+-+--+b");
  EXPECT_EQ(readingOf("--- a ---"), "no||0||---|a+---");
  EXPECT_EQ(readingOf("-- --yes -y"), "no||0||--yes|-y");
}

TEST(CommandOptions, AWrongCallNamesTheCause) {
  EXPECT_EQ(readingOf(""), "PATH is required.");
  EXPECT_EQ(readingOf("a --out"), "--out needs a value.");
  EXPECT_EQ(readingOf("a --out b --out c"), "--out is given twice.");
  EXPECT_EQ(readingOf("a b --jsno"), "This was not expected: --jsno");
  EXPECT_EQ(readingOf("-x a"), "This was not expected: -x");
  EXPECT_EQ(readingOf("a --ye"), "This was not expected: --ye");
  EXPECT_EQ(readingOf("a --yes=maybe"), "--yes takes true or false, not \"maybe\".");
  for (const std::string number : {"0", "-1", "257", "2x", "99999999999999999999"}) {
    EXPECT_EQ(readingOf("a --jobs " + number),
              "--jobs takes a whole number from 1 to 256, not \"" + number + "\".");
  }
}

}  // namespace
}  // namespace fenkit
