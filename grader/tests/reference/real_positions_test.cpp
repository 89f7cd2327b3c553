// Positions from real games, in the folder that FENKIT_FEN_DIR names.
#include <gtest/gtest.h>

#include <cstdlib>
#include <sstream>

#include "fen_test_helpers.hpp"
#include "text_files.hpp"

static std::string firstFieldOf(const std::string& printed) {
  std::istringstream lines(printed);
  std::string field;
  std::string line;
  for (int rank = 0; rank < 8 && std::getline(lines, line); rank++) {
    field += rank > 0 ? "/" : "";
    std::istringstream squares(line);
    for (std::string square; squares >> square;) {
      if (square != ".") {
        field += square;
      } else if (!field.empty() && field.back() >= '1' && field.back() <= '7') {
        field.back()++;
      } else {
        field += '1';
      }
    }
  }
  return field;
}

TEST(RealPositions, EachPrintedBoardTurnsBackIntoItsFirstField) {
  const char* const folder = std::getenv("FENKIT_FEN_DIR");
  if (folder == nullptr || *folder == '\0') {
    GTEST_SKIP() << "FENKIT_FEN_DIR is not set.";
  }
  std::istringstream fens(textOf(std::string(folder) + "/public.fen"));
  int count = 0;
  for (std::string fen; std::getline(fens, fen); count++) {
    ChessGame game(fen);
    ASSERT_EQ(firstFieldOf(printedBy(game)), fen.substr(0, fen.find(' ')));
  }
  EXPECT_EQ(count, 2000);
}
