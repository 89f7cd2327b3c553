#include "paste.hpp"

#include <gtest/gtest.h>

#include "shown.hpp"

namespace fenkit::demo {
namespace {

struct PasteCase {
  const char* pasted;
  const char* fen;
  const char* note;  // A part of the notes, or "" for none.
};

constexpr PasteCase kPasteCases[] = {
    {"@ w - - 0 1", "@ w - - 0 1", ""},
    {"\uFEFF \t@  w - - \u00A0", "@  w - -", ""},
    {"@_b_-_-_0_1", "@ b - - 0 1", "each '_'"},
    {"@_b_-_- 0 1", "@ b - - 0 1", "each '_'"},
    {"@%20w+-+-+0+1", "@ w - - 0 1", "each '+'"},
    {"@ w_-_- 0 1", "@ w - - 0 1", "each '_'"},
    {"@_w+-%20-", "@ w - -", "each '+'"},
    {"@ w -+-", "@ w - -", "each '+'"},
    {"@ w%20-%20-", "@ w - -", "% escapes"},
    {"@ w K+ -", "@ w K+ -", ""},
    {"[Event \"?\"] [SetUp \"1\"][FEN \"@ w - - 0 1\r\"] [Round \"1\"] 1. h4 *", "@ w - - 0 1",
     "PGN tag"},
    {"[Event \"?\"]", "[Event \"?\"]", "no FEN tag"},
    {"@+b+-+-", "@ b - -", "each '+'"},
    {"6k1%2F8%2f8/8/8/8/7P/6K1%20w%20-%20-", "@ w - -", "% escapes"},
    {"6k1/8/8/8/8/8/7P/______K_ w - -", "6k1/8/8/8/8/8/7P/______K_ w - -", ""},
    {"r.b.k.nr/8 w - -", "r.b.k.nr/8 w - -", ""},
    {"https://chess.example/analysis/standard/@_b_-_-_0_1", "@ b - - 0 1", "web address"},
    {"chess.example/editor/@_w_-_-?color=black#top", "@ w - -", "web address"},
    {"https://chess.example/my_boards/2024/@%20w%20-%20-/black", "@ w - -", "web address"},
    {"https://chess.example/b/@ w - - 0 1.png", "@ w - - 0 1", "web address"},
    {"https://chess.example/@.svg?size=8", "@", "web address"},
    {"https://chess.example/8/@_w_-_-", "8/@ w - -", "web address"},
    {"https://chess.example/@/7", "6k1/8/8/8/8/8/7P/6K1/7", "web address"},
    {"https://chess.example/a/6x1/8/8/8/8/8/7P/6K_w_-_-", "6x1/8/8/8/8/8/7P/6K w - -", "address"},
    {"https://chess.example/edit/8/8/8/8/8/7P/6K1_w_-_-", "8/8/8/8/8/7P/6K1 w - -", "address"},
    {"https://chess.example/?startfen=x&FEN=@+w+-+-+0+1&flip=1", "@ w - - 0 1", "web address"},
    {"<https://chess.example/#fen=@_w_-_->", "@ w - -", "web address"},
    {"https://mail.example/?to=https%3A%2F%2Fchess.example%2F%3Ffen%3D@%2520w%2520-%2520-&id=4",
     "@ w - -", "web address"},
    {"fen=@%20w%20%E2%80%93%20-", "@ w - -", "an en dash"},
    {"https://chess.example/game/12345678", "https://chess.example/game/12345678", "has no FEN"},
    {"[FEN \"@ w - - 0 1\"]", "@ w - - 0 1", "PGN tag"},
    {"[FEN \u201C@ w - - 0 1\u201D]", "@ w - - 0 1", "PGN tag"},
    {"[FEN @ w - - 0 1]", "@ w - - 0 1", "PGN tag"},
    {"    \"@ w - -\",", "@ w - -", "quotes"},
    {"\u2018@ w - -\u2019", "@ w - -", "quotes"},
    {"FEN: `@ w - -`", "@ w - -", "label 'FEN:'"},
    {"position fen @ w - - 0 1 moves h2h4", "@ w - - 0 1", "'moves h2h4'"},
    {"@ w - - bm h4; id \"race \u2013 50%25\";", "@ w - -", "EPD"},
    {"@ w - -;D1 7", "@ w - -", "EPD"},
    {"@ w \u2013 \u2014", "@ w - -", "an em dash (U+2014)"},
    {"@\u00A0w\u00A0-\u00A0-", "@ w - -", "a no-break space"},
    {"@\tw\t-\t-", "@ w - -", "a tab"},
    {"@ w\u200B - -", "@ w - -", "Dropped a zero-width space"},
};

TEST(Paste, FindsTheFenAndSaysWhatItChanged) {
  for (const PasteCase& each : kPasteCases) {
    SCOPED_TRACE(each.pasted);
    const Pasted pasted = cleanUp(withEnding(each.pasted));
    std::string notes;
    for (const std::string& note : pasted.notes) {
      notes += note;
    }
    EXPECT_EQ(pasted.fen, withEnding(each.fen));
    EXPECT_EQ(notes.empty(), *each.note == '\0') << notes;
    EXPECT_NE(notes.find(each.note), std::string::npos) << notes;
  }
}

TEST(Paste, NamesARepeatedCharacterOnce) {
  EXPECT_EQ(cleanUp(kEnding + "\tw\t-\t-").notes, Strings{"Read a tab (U+0009) as a space."});
}

}  // namespace
}  // namespace fenkit::demo
