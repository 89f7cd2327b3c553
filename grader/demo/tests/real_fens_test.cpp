// Positions from real games, in the folder that FENKIT_FEN_DIR names.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "paste.hpp"
#include "shown.hpp"

namespace fenkit::demo {
namespace {

class RealFens : public testing::Test {
 protected:
  void SetUp() override {
    const char* const variable = std::getenv("FENKIT_FEN_DIR");
    if (variable == nullptr || *variable == '\0') {
      GTEST_SKIP() << "FENKIT_FEN_DIR is not set.";
    }
    folder = variable;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder + '/' + name).rdbuf();
    EXPECT_FALSE(text.str().empty()) << "Cannot read " << name << " in " << folder;
    return text.str();
  }

  std::string folder;
};

size_t boardsIn(const std::string& out) {
  return (splitLines(out).size() + 1) / 12;  // Eleven lines each, and a blank one between two.
}

TEST_F(RealFens, AreDrawnInEveryStyleWithoutANote) {
  const std::string fens = read("public.fen");
  EXPECT_EQ(boardsIn(showInput(fens).out), splitLines(fens).size());
  for (const auto& [style, onceABoard] :
       {std::pair{Style::kPipes, "|K"}, std::pair{Style::kUnicode, "\u2654"},
        std::pair{Style::kSvg, "\"#white-king\""}}) {
    const Shown shown = showInput(fens, {{}, style});
    EXPECT_EQ(shown.err, "");
    EXPECT_EQ(occurrences(shown.out, onceABoard), splitLines(fens).size());
  }
}

TEST_F(RealFens, LoseNoFieldInAnAddress) {
  for (const std::string& fen : splitLines(read("public.fen"))) {
    std::string joined = fen;
    std::replace(joined.begin(), joined.end(), ' ', '_');
    ASSERT_EQ(cleanUp("https://chess.example/analysis/" + joined + "?a=1").fen, fen);
  }
}

TEST_F(RealFens, EpdLinesAreDrawnWithANote) {
  const std::string epd = read("raw.epd");
  const Shown shown = showInput(epd);
  EXPECT_TRUE(shown.allValid);
  EXPECT_EQ(boardsIn(shown.out), splitLines(epd).size());
  EXPECT_EQ(occurrences(shown.err, "Read as EPD"), splitLines(epd).size());
}

}  // namespace
}  // namespace fenkit::demo
