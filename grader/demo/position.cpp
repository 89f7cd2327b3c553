#include "position.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace demo {
namespace {

constexpr std::string_view kPieceLetters = "KQRBNPkqrbnp";
constexpr std::array<const char*, 6> kPieceKinds{"king",   "queen",  "rook",
                                                 "bishop", "knight", "pawn"};

std::size_t squaresFor(char32_t character) {
  return isDigit(character) ? character - U'0' : 1;
}

char symbolFor(char32_t character) {
  if (isPiece(character)) {
    return static_cast<char>(character);
  }
  return isDigit(character) ? '.' : '?';
}

}  // namespace

std::vector<Cell> layOut(TextView pieces) {
  std::vector<Cell> cells;
  const std::vector<Span> ranks = split(pieces, U'/');
  for (std::size_t row = 0; row < std::min(ranks.size(), kBoardSide); row++) {
    std::size_t file = 0;
    for (std::size_t at = ranks[row].start; at < ranks[row].end; at++) {
      const std::size_t end = std::min(file + squaresFor(pieces[at]), kBoardSide);
      for (; file < end; file++) {
        cells.push_back({row * kBoardSide + file, symbolFor(pieces[at]), at});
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

std::size_t squaresIn(TextView rank) {
  std::size_t squares = 0;
  for (const char32_t character : rank) {
    squares += squaresFor(character);
  }
  return squares;
}

bool isPiece(char32_t character) {
  return isLetter(character) &&
         kPieceLetters.find(static_cast<char>(character)) != std::string_view::npos;
}

bool isWhite(char piece) {
  return std::isupper(piece) != 0;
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

}  // namespace demo
