#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <stdio.h>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

ChessGame::ChessGame(const std::string& fen) {
  Scanner sc(fen);
  std::string col;
  try {
    pieces=sc.next();
    col=sc.next();
    castlingOptions=sc.next();
    enPassant=sc.next();
  } catch(NoSuchElementException& e) {
    throw InvalidFenException("Error, missing fields.");
  }
  if(col!="w"&&col!="b") throw InvalidFenException("Error, active color is invalid.");
  activeColor=col[0];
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
