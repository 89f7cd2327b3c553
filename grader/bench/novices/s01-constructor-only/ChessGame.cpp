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

  std::string parts[4];
  for (int i = 0; i < 4; i++) {
    if (!fields.hasNext()) {
      throw InvalidFenException("Error, missing fields.");
    }
    parts[i] = fields.next();
  }
  pieces = parts[0];
  activeColor = parts[1][0];
  castlingOptions = parts[2];
  enPassant = parts[3];

  if (parts[1] != "w" && parts[1] != "b") {
    throw InvalidFenException("Error, active color is invalid.");
  }

  boost::regex castlingPattern("-|K?Q?k?q?");
  if (!boost::regex_match(castlingOptions, castlingPattern)) {
    throw InvalidFenException("Error, castling is invalid.");
  }

  boost::regex enPassantPattern("-|[a-h][36]");
  if (!boost::regex_match(enPassant, enPassantPattern)) {
    throw InvalidFenException("Error, en passant is invalid.");
  }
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
