#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

// Keeps the first four fields of `fen`. Throws InvalidFenException if `fen` is malformed.
ChessGame::ChessGame(const std::string& fen) {
  Scanner fields(fen);

  // TODO(fields): Take four fields from the scanner, and keep them in this object.
  //   If there are fewer, throw an InvalidFenException: "Error, missing fields."

  // TODO(color): The second field must be exactly w or b.
  //   If not: "Error, active color is invalid."

  // TODO(castling): Check the third field with a regular expression. It must be a dash, or one
  //   or more of K, Q, k and q, in that order, each at most once.
  //   If not: "Error, castling is invalid."

  // TODO(en-passant): Check the fourth field with a regular expression. It must be a dash, or a
  //   letter from a to h followed by 3 or 6.
  //   If not: "Error, en passant is invalid."

  // TODO(placement): Extra credit. The first field must be eight ranks of eight squares; see
  //   docs/assignment.md. If not: "Error, pieces are invalid."
}

// Prints the eight ranks, then three lines about the state of the game.
void ChessGame::printBoard() const {
  // TODO(board): Split `pieces` at each '/' with a Scanner and print one rank a line.
  //   A digit stands for that many empty squares: "2r5" becomes ". . r . . . . ."

  // TODO(status): Print three lines, one from each pair:
  //   "It is white's move."            or  "It is black's move."
  //   "It is not possible to castle."  or  "The castling options are: " and the field
  //   "En passant is not available."   or  "En passant is available."

  // TODO(client): Nothing more to write. Run the client: it should now print
  //   client/desired_output.txt.
}
