// The squares that a first field describes, and the words for them.
#pragma once

#include "characters.hpp"

namespace fenkit::demo {

constexpr size_t kBoardSide = 8;
constexpr std::string_view kPieceLetters = "KQRBNPkqrbnp";
enum Field : size_t { kPieces, kActiveColor, kCastling, kEnPassant, kFieldCount };

// Squares are numbered in the order of a FEN: a8 is 0, h8 is 7 and h1 is 63.
using Square = size_t;

struct Cell {
  Square square = 0;
  char symbol = '.';  // A piece letter, '.' for an empty square, or '?' for a wrong character.
  size_t source = 0;  // The character of the FEN that it came from.
};

// A FEN that is right in all but `field`, which holds `value`.
std::string fenWith(Field field, std::string_view value);

// Lays out as much of `pieces` as fits on a board, so that a faulty field can be drawn too.
std::vector<Cell> layOut(std::string_view pieces);

char symbolOn(const std::vector<Cell>& cells, Square square);

// How many squares `rank` describes, if each character but a digit is one.
size_t squaresIn(std::string_view rank);

inline bool isDigit(char symbol) {
  return symbol >= '0' && symbol <= '9';
}
inline bool isPiece(char symbol) {
  return kPieceLetters.find(symbol) != std::string_view::npos;
}
inline bool isWhite(char piece) {
  return piece < 'a';
}

std::string pieceName(char piece);  // "white king"
std::string squareName(Square square);
Square squareNamed(std::string_view name);

// Where the king and the rook stand for a castling right, one of KQkq.
Square kingHome(char right);
Square rookHome(char right);

}  // namespace fenkit::demo
