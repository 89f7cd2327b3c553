#include <gtest/gtest.h>

#include <random>

#include "reading.hpp"
#include "reference.hpp"
#include "shown.hpp"
#include "walkthrough.hpp"

namespace demo {
namespace {

struct FaultCase {
  const char* marked;  // The FEN, with the fault in braces.
  const char* message;
  const char* reason;
};

constexpr FaultCase kFaultCases[] = {
    {"{ }", "missing fields", "has 0"},
    {"@ { }", "missing fields", "before the side to move"},
    {"@ w - { }", "missing fields", "before the en passant square"},
    {"@ {k} - -", "active color", "'w' or 'b', not 'k'"},
    {"@ {W} - -", "active color", "a small 'w'"},
    {"@ w{h}ite - -", "active color", "write 'w', not 'white'"},
    {"@ w KQk{-} -", "castling", "stands alone"},
    {"@ w -{K} -", "castling", "stands alone"},
    {"@ w KQ{K} -", "castling", "'K' appears twice"},
    {"@ w k{Q} -", "castling", "'Q' must come before 'k'"},
    {"@ w {F}k -", "castling", "Chess960"},
    {"@ w {e}3 -", "castling", "or '-' for none, not 'e'"},
    {"@ w {\u041A} -", "castling", "(U+041A)"},
    {"@ w - {k}3", "en passant", "a to h, not 'k'"},
    {"@ w - a{9}", "en passant", "3 or 6, not '9'"},
    {"@ w - e{ }", "en passant", "needs its rank"},
    {"@ w - e3{3}", "en passant", "nothing may follow"},
    {"@ w - -{-}", "en passant", "stands alone"},
    {"@{/} w - -", "pieces", "follows the last rank"},
    {"{/}@ w - -", "pieces", "before the first rank"},
    {"@{[}Nq] w - -", "pieces", "crazyhouse"},
    {"@/{8} w - -", "pieces", "has 9 ranks"},
    {"8/8{ }w - -", "pieces", "has 2 ranks"},
    {"8/{/}8 w - -", "pieces", "Two slashes"},
    {"6k1/{7}/8/8/8/8/8P/6K1 w - -", "pieces", "Rank 7 has 7 squares"},
    {"6k1/8/8/8/8/8/8{P}p/6K1 w - -", "pieces", "Rank 2 has 10 squares"},
    {"6k1/4{4}/8/8/8/8/8/6K1 w - -", "pieces", "Two digits"},
    {"6k1/{9}/8/8/8/8/8/6K1 w - -", "pieces", "1 to 8 long, not '9'"},
    {"6k1{\\}8 w - -", "pieces", "separated by '/'"},
    {"6{x}1/8/8/8/8/8/8/6K1 w - -", "pieces", "not 'x'"},
};

TEST(Fault, PointsAtTheVeryCharacter) {
  for (const FaultCase& each : kFaultCases) {
    SCOPED_TRACE(each.marked);
    Text fen = decode(withEnding(each.marked));
    const Span place{fen.find(U'{'), fen.find(U'}') - 1};
    const auto fault = readFen(fen.erase(place.start, 1).erase(place.end, 1)).fault;
    ASSERT_TRUE(fault);
    EXPECT_EQ(fault->place.start, place.start);
    EXPECT_EQ(fault->place.end, place.end);
    EXPECT_EQ(occurrences(fault->message, each.message), 1U) << fault->message;
    EXPECT_EQ(occurrences(fault->reason, each.reason), 1U) << fault->reason;
  }
}

TEST(Fault, PassesOnAMessageThatItDoesNotKnow) {
  const Fault fault = explain(U"8 w - -", "Error, no kings.");
  EXPECT_EQ(fault.message, "Error, no kings.");
  EXPECT_EQ(fault.place.length(), 7U);
}

Text withTypos(Text text, std::mt19937& random) {
  constexpr TextView kTypos = U"KQkqPpwbeh0136789/- _+%[]\"';?&=.#x\t\x1b\u2013\u65E5\u0301";
  for (auto typos = random() % 3 + 1; typos > 0; typos--) {
    const std::size_t at = random() % text.size();
    const std::size_t dropped = random() % 2;
    const std::size_t added = random() % 2;
    text.replace(at, dropped, added, kTypos[random() % kTypos.size()]);
  }
  return text;
}

TEST(Fault, ExplainsEveryRefusalOfAMistypedFen) {
  const Text fen = U"r3k2r/8/8/8/3P4/8/8/R3K2R b KQkq d3";
  const std::vector<Text> forms{fen, fen, U"[FEN \"" + fen + U"\"]", U"http://a.example/" + fen};
  std::mt19937 random(6);
  std::size_t refused = 0;
  for (std::size_t i = 0; i < 3000; i++) {
    const Text typed = withTypos(forms[i % forms.size()], random);
    SCOPED_TRACE(printable(typed));
    const Reading reading = readFen(typed);
    const Step answer = walkThrough(reading).back();
    ASSERT_EQ(answer.mood == Mood::kThrown, reference::refusal(toUtf8(reading.fen)).has_value());
    if (reading.fault) {
      refused++;
      ASSERT_EQ(occurrences(reading.fault->reason, "reference solution"), 0U);
      ASSERT_LE(reading.fault->place.end, reading.fen.size() + 2);
      ASSERT_EQ(occurrences(showArgument(toUtf8(typed)).err, "\x1b"), 0U);
    }
  }
  EXPECT_GT(refused, 1500U);
  EXPECT_LT(refused, 2900U);
}

}  // namespace
}  // namespace demo
