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
  std::string turn;
  if (fields.hasNext()) pieces = fields.next();
  else throw InvalidFenException("Error, missing fields.");
  if (fields.hasNext()) turn = fields.next();
  else throw InvalidFenException("Error, missing fields.");
  if (fields.hasNext()) castlingOptions = fields.next();
  else throw InvalidFenException("Error, missing fields.");
  if (fields.hasNext()) enPassant = fields.next();
  else throw InvalidFenException("Error, missing fields.");

  // TODO(color): The second field must be exactly w or b.
  //   If not: "Error, active color is invalid."
  if (!(turn == "w" || turn == "b")){
    throw InvalidFenException("Error, active color is invalid.");
  }
  activeColor = turn[0];

  // TODO(castling): Check the third field with a regular expression. It must be a dash, or one
  //   or more of K, Q, k and q, in that order, each at most once.
  //   If not: "Error, castling is invalid."
  boost::regex reg1("K?Q?k?q?");
  if (castlingOptions != "-" && !boost::regex_match(castlingOptions, reg1)){
    throw InvalidFenException("Error, castling is invalid.");
  }

  // TODO(en-passant): Check the fourth field with a regular expression. It must be a dash, or a
  //   letter from a to h followed by 3 or 6.
  //   If not: "Error, en passant is invalid."
  boost::regex reg2("[abcdefgh][3-6]");
  if (enPassant != "-" && !boost::regex_match(enPassant, reg2)){
    throw InvalidFenException("Error, en passant is invalid.");
  }

  // TODO(placement): Extra credit. The first field must be eight ranks of eight squares; see
  //   docs/assignment.md. If not: "Error, pieces are invalid."
}

// Prints the eight ranks, then three lines about the state of the game.
void ChessGame::printBoard() const {
  // TODO(board): Split `pieces` at each '/' with a Scanner and print one rank a line.
  //   A digit stands for that many empty squares: "2r5" becomes ". . r . . . . ."
  Scanner scan(pieces);
  scan.useDelimiter("/");
  while (scan.hasNext()){
    std::string line = scan.next();
    for (int x = 0; x < line.size(); x++){
      if (isdigit(line[x])){
        int num = line[x] - '0';
        for (int y = 0; y < num; y++){
          std::cout << "." << " ";
        }
      }
      else{
        std::cout << line[x] << " ";
      }
    }
    std::cout << "\n";
  }

  // TODO(status): Print three lines, one from each pair:
  //   "It is white's move."            or  "It is black's move."
  //   "It is not possible to castle."  or  "The castling options are: " and the field
  //   "En passant is not available."   or  "En passant is available."
  if (activeColor == 'w') std::cout << "It is white's move.\n";
  else std::cout << "It is black's move.\n";
  if (castlingOptions == "-") std::cout << "It is not possible to castle.\n";
  else std::cout << "The castling options are: " << castlingOptions << "\n";
  if (enPassant == "-") std::cout << "En passant is not available.\n";
  else std::cout << "En passant is available.\n";

  // TODO(client): Nothing more to write. Run the client: it should now print
  //   client/desired_output.txt.
}
