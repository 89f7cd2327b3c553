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

  boost::regex castlingPattern("-|K?Q?k?q?")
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
  Scanner ranks(pieces);
  ranks.useDelimiter("/");
  while (ranks.hasNext()) {
    std::string rank = ranks.next();
    for (int i = 0; i < rank.length(); i++) {
      if (std::isdigit(rank[i])) {
        int count = rank[i] - '0';
        for (int j = 0; j < count; j++) {
          std::cout << ". ";
        }
      } else {
        std::cout << rank[i] << " ";
      }
    }
    std::cout << std::endl;
  }

  if (activeColor == 'w') {
    std::cout << "It is white's move." << std::endl;
  } else {
    std::cout << "It is black's move." << std::endl;
  }
  if (castlingOptions == "-") {
    std::cout << "It is not possible to castle." << std::endl;
  } else {
    std::cout << "The castling options are: " << castlingOptions << std::endl;
  }
  if (enPassant == "-") {
    std::cout << "En passant is not available." << std::endl;
  } else {
    std::cout << "En passant is available." << std::endl;
  }
}
