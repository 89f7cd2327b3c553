#include "position.hpp"

#include <array>
#include <cctype>

namespace fenkit::demo {
namespace {

constexpr std::array<const char*, 6> kPieceKinds{"king",   "queen",  "rook",
                                                 "bishop", "knight", "pawn"};

size_t squaresFor(char character) {
  return isDigit(character) ? static_cast<size_t>(character - '0') : 1;
}

}  // namespace

std::string fenWith(Field field, std::string_view value) {
  Strings fields = {"r3k2r/8/8/8/8/8/8/R3K2R", "w", "-", "-"};
  fields[field] = value;
  return join(fields, " ");
}

std::vector<Cell> layOut(std::string_view pieces) {
  std::vector<Cell> cells;
  const std::vector<Span> ranks = partsOf(pieces, '/');
  for (size_t row = 0; row < std::min(ranks.size(), kBoardSide); row++) {
    size_t file = 0;
    for (size_t at = ranks[row].start; at < ranks[row].end;
         at += firstCharacter(pieces.substr(at)).size) {
      const char symbol = isPiece(pieces[at]) ? pieces[at] : isDigit(pieces[at]) ? '.' : '?';
      const size_t end = std::min(file + squaresFor(pieces[at]), kBoardSide);
      for (; file < end; file++) {
        cells.push_back({row * kBoardSide + file, symbol, at});
      }
    }
  }
  return cells;
}

char symbolOn(const std::vector<Cell>& cells, Square square) {
  const auto cell = std::find_if(cells.begin(), cells.end(),
                                 [square](const Cell& each) { return each.square == square; });
  return cell == cells.end() ? '?' : cell->symbol;
}

size_t squaresIn(std::string_view rank) {
  size_t squares = 0;
  for (const char character : rank) {
    squares += squaresFor(character);
  }
  return squares;
}

std::string pieceName(char piece) {
  return std::string(isWhite(piece) ? "white " : "black ") +
         kPieceKinds.at(kPieceLetters.find(piece) % kPieceKinds.size());
}

std::string squareName(Square square) {
  return {static_cast<char>('a' + square % kBoardSide),
          static_cast<char>('8' - square / kBoardSide)};
}

Square squareNamed(std::string_view name) {
  return static_cast<Square>('8' - name[1]) * kBoardSide + static_cast<Square>(name[0] - 'a');
}

Square kingHome(char right) {
  return squareNamed(isWhite(right) ? "e1" : "e8");
}

Square rookHome(char right) {
  return std::tolower(right) == 'k' ? kingHome(right) + 3 : kingHome(right) - 4;
}

}  // namespace fenkit::demo
