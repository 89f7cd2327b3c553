#include "support/command_line.hpp"

#include "support/kits.hpp"

namespace fenkit {
namespace {

// What a command with a flag, a number and free input makes of the call, or why it refuses it.
std::string readingOf(const std::string& call) {
  bool yes = false;
  uint64_t jobs = 0;
  CommandLine line("try", "", split(call, ' '));
  line.add_flag("--yes", yes);
  line.addNumber("--jobs", jobs, 1, 256, "");
  try {
    const Strings input = line.readWithInput();
    return join({yes ? "yes" : "no", std::to_string(jobs), join(input, "+")}, "|");
  } catch (const UsageError& error) {
    return error.what();
  }
}

TEST(CommandFlags, InputMayStartWithADash) {
  EXPECT_EQ(readingOf("a --yes b --jobs 010 c"), "yes|10|a+b+c");
  EXPECT_EQ(readingOf("- -1 -K -Kq - b"), "no|0|-+-1+-K+-Kq+-+b");
  EXPECT_EQ(readingOf("--- a ---"), "no|0|---+a+---");
  EXPECT_EQ(readingOf("-- --yes -y"), "no|0|--yes+-y");
}

TEST(CommandFlags, AWrongCallNamesTheCause) {
  EXPECT_TRUE(says(readingOf("a b --jsno"), "not expected: --jsno\nSee `try --help`."));
  EXPECT_TRUE(says(readingOf("-x a"), "not expected: -x"));
  EXPECT_TRUE(says(readingOf("a --ye"), "not expected: --ye"));
  for (const std::string number : {"0", "-1", "257", "2x", "99999999999999999999"}) {
    EXPECT_TRUE(says(readingOf("a --jobs " + number), "--jobs: Value " + number));
  }
}

}  // namespace
}  // namespace fenkit
