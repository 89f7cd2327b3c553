#include "ChessGame.hpp"

#include <iostream>
#include <regex>
#include <string>
#include <vector>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using std::cout;
using std::string;
using std::vector;

const std::regex COLOR("[wb]");
const std::regex CASTLING("K?Q?k?q?|-");
const std::regex SQUARE("[a-h][36]|-");

// like String.split
static vector<string> split(const string& text, const string& delimiter) {
  vector<string> result;
  Scanner sc(text);
  sc.useDelimiter(delimiter);
  while (sc.hasNext()) {
    result.push_back(sc.next());
  }
  return result;
}

ChessGame::ChessGame(const string& fen) {
  vector<string> tokens = split(fen, "\\s+");
  if (tokens.size() < 4) throw InvalidFenException("Error, missing fields.");
  if (!std::regex_match(tokens[1], COLOR)) throw InvalidFenException("Error, active color is invalid.");
  if (!std::regex_match(tokens[2], CASTLING)) throw InvalidFenException("Error, castling is invalid.");
  if (!std::regex_match(tokens[3], SQUARE)) throw InvalidFenException("Error, en passant is invalid.");

  pieces = tokens[0];
  activeColor = tokens[1][0];
  castlingOptions = tokens[2];
  enPassant = tokens[3];
}

void ChessGame::printBoard() const {
  vector<string> rows = split(pieces, "/");
  for (size_t r = 0; r < rows.size(); r++) {
    string line = "";
    for (char ch : rows[r]) {
      if (ch >= '1' && ch <= '8') {
        for (int n = ch - '0'; n > 0; n--) line += ". ";
      } else {
        line += ch;
        line += " ";
      }
    }
    cout << line.substr(0, line.length() - 1) << "\n";
  }
  cout << "It is " << (activeColor == 'w' ? "white" : "black") << "'s move.\n";
  cout << (castlingOptions == "-" ? "It is not possible to castle." : "The castling options are: " + castlingOptions) << "\n";
  cout << "En passant is " << (enPassant == "-" ? "not " : "") << "available.\n";
}
