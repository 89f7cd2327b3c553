#ifndef CHESS_GAME_HPP
#define CHESS_GAME_HPP

#include <string>

// A chess position, read from Forsyth-Edwards Notation (FEN).
class ChessGame {
 public:
  // Keeps the first four fields of `fen`. Throws InvalidFenException if `fen` is malformed.
  explicit ChessGame(const std::string& fen);

  // Prints the eight ranks, then three lines about the state of the game.
  void printBoard() const;

 private:
  std::string pieces;
  char activeColor = ' ';
  std::string castlingOptions;
  std::string enPassant;
};

#endif
