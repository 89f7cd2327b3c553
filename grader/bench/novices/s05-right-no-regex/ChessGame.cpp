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
   if (s == "-") {
      return true;
   }
   string order = "KQkq";
   int pos = 0;
   for (int i = 0; i < 4; i++) {
      if (pos < s.length() && s[pos] == order[i]) {
         pos++;
      }
   }
   return pos == s.length();
}

bool passantOk(string s) {
   if (s == "-") {
      return true;
   }
   if (s.length() != 2) {
      return false;
   }
   bool letter = s[0] >= 'a' && s[0] <= 'h';
   bool number = s[1] == '3' || s[1] == '6';
   return letter && number;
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
      string line = "";
      for (int c = 0; c < rows[r].length(); c++) {
         char ch = rows[r][c];
         if (ch >= '1' && ch <= '8') {
            int n = ch - '0';
            while (n > 0) {
               line += ". ";
               n--;
            }
         }
         else {
            line = line + ch + " ";
         }
      }
      cout << line.substr(0, line.length() - 1) << endl;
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
