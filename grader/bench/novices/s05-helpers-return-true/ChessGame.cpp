#include "ChessGame.hpp"

#include <iostream>
#include <string>
#include <vector>

#include "InvalidFenException.hpp"

using namespace std;

// like split() in java
vector<string> split(string s, char sep) {
   vector<string> list;
   string current = "";
   for (int i = 0; i < s.length(); i++) {
      if (s[i] == sep) {
         if (current != "") {
            list.push_back(current);
         }
         current = "";
      }
      else {
         current += s[i];
      }
   }
   if (current != "") {
      list.push_back(current);
   }
   return list;
}

bool castleOk(string s) {
   // finish later
   return true;
}

bool passantOk(string s) {
   return true;
}

ChessGame::ChessGame(const std::string& fen) {
   vector<string> f = split(fen, ' ');
   if (f.size() < 4) {
      throw InvalidFenException("Error, missing fields.");
   }
   else if (f[1] != "w" && f[1] != "b") {
      throw InvalidFenException("Error, active color is invalid.");
   }
   else if (!castleOk(f[2])) {
      throw InvalidFenException("Error, castling is invalid.");
   }
   else if (!passantOk(f[3])) {
      throw InvalidFenException("Error, en passant is invalid.");
   }
   pieces = f[0];
   activeColor = f[1][0];
   castlingOptions = f[2];
   enPassant = f[3];
}

void ChessGame::printBoard() const {
   vector<string> rows = split(pieces, '/');
   for (int r = 0; r < rows.size(); r++) {
      cout << rows[r] << endl;
   }

   string move = "It is black's move.";
   string castle = "The castling options are: " + castlingOptions;
   string passant = "En passant is available.";
   if (activeColor == 'w') {
      move = "It is white's move.";
   }
   if (castlingOptions == "-") {
      castle = "It is not possible to castle.";
   }
   if (enPassant == "-") {
      passant = "En passant is not available.";
   }
   cout << move << endl << castle << endl << passant << endl;
}
