// The squares that a first field describes, and the words for them.
#ifndef FENKIT_DEMO_POSITION_HPP
#define FENKIT_DEMO_POSITION_HPP

#include <cstddef>
#include <string>
#include <vector>

#include "text.hpp"

namespace demo {

constexpr std::size_t kBoardSide = 8;
enum Field : std::size_t { kPieces, kActiveColor, kCastling, kEnPassant, kFieldCount };

// Squares are numbered in the order of a FEN: a8 is 0, h8 is 7 and h1 is 63.
using Square = std::size_t;

struct Cell {
  Square square = 0;
  char symbol = '.';       // A piece letter, '.' for an empty square, or '?' for a wrong character.
  std::size_t source = 0;  // The character of the FEN that it came from.
};

// Lays out as much of `pieces` as fits on a board, so that a faulty field can be drawn too.
std::vector<Cell> layOut(TextView pieces);

char symbolOn(const std::vector<Cell>& cells, Square square);

// How many squares `rank` describes, if each character but a digit is one.
std::size_t squaresIn(TextView rank);

bool isPiece(char32_t character);
bool isWhite(char piece);
std::string pieceName(char piece);  // "white king"
std::string squareName(Square square);
Square squareNamed(std::string_view name);

// Where the king and the rook stand for a castling right, one of KQkq.
Square kingHome(char right);
Square rookHome(char right);

}  // namespace demo

#endif
