#include <gtest/gtest.h>

#include <random>

#include "reading.hpp"
#include "reference.hpp"
#include "shown.hpp"
#include "walkthrough.hpp"

namespace fenkit::demo {
namespace {

struct FaultCase {
  const char* marked;  // The FEN, with the fault in braces.
  Field field;
  const char* reason;
};

constexpr FaultCase kFaultCases[] = {
    {"{ }", kPieces, "has 0"},
    {"@ { }", kActiveColor, "before the side to move"},
    {"@ w - { }", kEnPassant, "before the en passant square"},
    {"@ {k} - -", kActiveColor, "'w' or 'b', not 'k'"},
    {"@ {W} - -", kActiveColor, "a small 'w'"},
    {"@ w{h}ite - -", kActiveColor, "write 'w', not 'white'"},
    {"@ w KQk{-} -", kCastling, "stands alone"},
    {"@ w -{K} -", kCastling, "stands alone"},
    {"@ w KQ{K} -", kCastling, "'K' appears twice"},
    {"@ w k{Q} -", kCastling, "'Q' must come before 'k'"},
    {"@ w {F}k -", kCastling, "Chess960"},
    {"@ w {e}3 -", kCastling, "or '-' for none, not 'e'"},
    {"@ w {\u041A} -", kCastling, "(U+041A)"},
    {"@ w - {k}3", kEnPassant, "a to h, not 'k'"},
    {"@ w - a{9}", kEnPassant, "3 or 6, not '9'"},
    {"@ w - e{ }", kEnPassant, "needs its rank"},
    {"@ w - e3{3}", kEnPassant, "nothing may follow"},
    {"@ w - -{-}", kEnPassant, "stands alone"},
    {"@{/} w - -", kPieces, "follows the last rank"},
    {"{/}@ w - -", kPieces, "before the first rank"},
    {"@{[}Nq] w - -", kPieces, "crazyhouse"},
    {"@/{Nq} w - -", kPieces, "'/Nq' is crazyhouse"},
    {"@/{pppppppp} w - -", kPieces, "has 9 ranks"},
    {"日 w K{日} -", kCastling, "(U+65E5)"},
    {"@/{8} w - -", kPieces, "has 9 ranks"},
    {"8/8{ }w - -", kPieces, "has 2 ranks"},
    {"8/{/}8 w - -", kPieces, "Two slashes"},
    {"6k1/{7}/8/8/8/8/8P/6K1 w - -", kPieces, "Rank 7 has 7 squares"},
    {"6k1/8/8/8/8/8/8{P}p/6K1 w - -", kPieces, "Rank 2 has 10 squares"},
    {"6k1/4{4}/8/8/8/8/8/6K1 w - -", kPieces, "Two digits"},
    {"6k1/{9}/8/8/8/8/8/6K1 w - -", kPieces, "1 to 8 long, not '9'"},
    {"6k1{\\}8 w - -", kPieces, "separated by '/'"},
    {"6{x}1/8/8/8/8/8/8/6K1 w - -", kPieces, "not 'x'"},
};

TEST(Fault, PointsAtTheVeryCharacter) {
  for (const FaultCase& each : kFaultCases) {
    SCOPED_TRACE(each.marked);
    std::string fen = withEnding(each.marked);
    const Span place{fen.find('{'), fen.find('}') - 1};
    const auto fault = readFen(fen.erase(place.start, 1).erase(place.end, 1)).fault;
    ASSERT_TRUE(fault);
    EXPECT_EQ(inCharacters(fault->place, fen).start, inCharacters(place, fen).start);
    EXPECT_EQ(inCharacters(fault->place, fen).end, inCharacters(place, fen).end);
    EXPECT_EQ(fault->field, each.field);
    EXPECT_EQ(occurrences(fault->reason, each.reason), 1U) << fault->reason;
  }
}

TEST(Fault, PassesOnAMessageThatItDoesNotKnow) {
  const Fault fault = explain("8 w - -", "Error, no kings.");
  EXPECT_EQ(fault.message, "Error, no kings.");
  EXPECT_EQ(fault.place.length(), 7U);
}

std::string withTypos(std::string text, std::mt19937& random) {
  constexpr std::string_view kTypos = "KQkqPpwbeh0136789/- _+%[]\"';?&=.#x\t\x1b<>^";
  for (auto typos = random() % 3 + 1; typos > 0; typos--) {
    const size_t at = random() % text.size();
    const size_t dropped = random() % 2;
    const size_t added = random() % 2;
    text.replace(at, dropped, added, kTypos[random() % kTypos.size()]);
  }
  return replaceAll(replaceAll(replaceAll(text, "<", "\u2013"), ">", "\u65E5"), "^", "\u0301");
}

TEST(Fault, ExplainsEveryRefusalOfAMistypedFen) {
  const std::string fen = "r3k2r/8/8/8/3P4/8/8/R3K2R b KQkq d3";
  const std::vector<std::string> forms{fen, fen, "[FEN \"" + fen + "\"]",
                                       "http://a.example/" + fen};
  std::mt19937 random(6);
  size_t refused = 0;
  for (size_t i = 0; i < 3000; i++) {
    const std::string typed = withTypos(forms[i % forms.size()], random);
    SCOPED_TRACE(printable(typed));
    const Reading reading = readFen(typed);
    const Step answer = walkThrough(reading).back();
    ASSERT_EQ(answer.mood == Mood::kThrown, reference::refusal(reading.fen).has_value());
    if (reading.fault) {
      refused++;
      ASSERT_EQ(occurrences(reading.fault->reason, "reference solution"), 0U);
      ASSERT_LE(reading.fault->place.end, reading.fen.size() + 2);
      ASSERT_EQ(occurrences(showArgument(typed).err, "\x1b"), 0U);
    }
  }
  EXPECT_GT(refused, 1500U);
  EXPECT_LT(refused, 2900U);
}

}  // namespace
}  // namespace fenkit::demo
