// No Scanner, no regular expression and no extra credit.
#include "ChessGame.hpp"

#include <iostream>
#include <sstream>

#include "InvalidFenException.hpp"

using namespace std;

static bool isCastling(string field) {
  if (field == "-") {
    return true;
  }
  for (const char right : string("KQkq")) {
    if (!field.empty() && field[0] == right) {
      field.erase(0, 1);
    }
  }
  return field.empty();
}

static bool isSquare(const string& field) {
  return field.size() == 2 && field[0] >= 'a' && field[0] <= 'h' &&
         (field[1] == '3' || field[1] == '6');
}

ChessGame::ChessGame(const string& fen) {
  istringstream in(fen);
  string color;
  if (!(in >> pieces >> color >> castlingOptions >> enPassant)) {
    throw InvalidFenException("Error, missing fields.");
  }
  if (color.size() != 1 || color.find_first_of("wb") != 0) {
    throw InvalidFenException("Error, active color is invalid.");
  }
  if (!isCastling(castlingOptions)) {
    throw InvalidFenException("Error, castling is invalid.");
  }
  if (enPassant != "-" && !isSquare(enPassant)) {
    throw InvalidFenException("Error, en passant is invalid.");
  }
  activeColor = color.front();
}

void ChessGame::printBoard() const {
  istringstream in(pieces);
  for (string rank; getline(in, rank, '/');) {
    string squares;
    for (const char c : rank) {
      squares += c <= '8' ? string(static_cast<size_t>(c - '0'), '.') : string(1, c);
    }
    for (size_t file = 0; file < 8; file++) {
      cout << squares[file] << (file < 7 ? ' ' : '\n');
    }
  }
  cout << (activeColor == 'w' ? "It is white's move." : "It is black's move.") << endl;
  cout << (castlingOptions == "-" ? "It is not possible to castle."
                                  : "The castling options are: " + castlingOptions)
       << endl;
  cout << (enPassant == "-" ? "En passant is not available." : "En passant is available.") << endl;
}
