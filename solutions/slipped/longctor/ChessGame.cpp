#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"
using namespace std;

ChessGame::ChessGame(const string& fen) {
  Scanner fields(fen);

  if (!fields.hasNext()) {
    throw InvalidFenException("Error, missing fields.");
  }
  pieces = fields.next();
  if (!fields.hasNext()) {
    throw InvalidFenException("Error, missing fields.");
  }
  string color = fields.next();
  if (!fields.hasNext()) {
    throw InvalidFenException("Error, missing fields.");
  }
  castlingOptions = fields.next();
  if (fields.hasNext()) {
    enPassant = fields.next();
  } else {
    throw InvalidFenException("Error, missing fields.");
  }

  // check the color
  if (color != "w" && color != "b") {
    throw InvalidFenException("Error, active color is invalid.");
  }
  activeColor = color[0];

  // check castling
  boost::regex castlePattern("-|K?Q?k?q?");
  if (!boost::regex_match(castlingOptions, castlePattern)) {
    throw InvalidFenException("Error, castling is invalid.");
  }

  // check en passant
  boost::regex passantPattern("-|[a-h][36]");
  if (!boost::regex_match(enPassant, passantPattern)) {
    throw InvalidFenException("Error, en passant is invalid.");
  }
}

void ChessGame::printBoard() const {
  Scanner ranks(pieces);
  ranks.useDelimiter("/");
  while (ranks.hasNext()) {
    string rank = ranks.next();
    for (int i = 0; i < rank.length(); i++) {
      char c = rank.at(i);
      if (isdigit(c)) {
        int num = c - '0';
        for (int j = 0; j < num; j++) {
          cout << ". ";
        }
      } else {
        cout << c << " ";
      }
    }
    cout << endl;
  }

  if (activeColor == 'w') {
    cout << "It is white's move." << endl;
  } else {
    cout << "It is black's move." << endl;
  }
  if (castlingOptions == "-") {
    cout << "It is not possible to castle." << endl;
  } else {
    cout << "The castling options are: " << castlingOptions << endl;
  }
  if (enPassant == "-") {
    cout << "En passant is not available." << endl;
  } else {
    cout << "En passant is available." << endl;
  }
}
