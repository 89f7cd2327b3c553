// chess homework
// i didnt really get regex so i did it with ifs
#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include <iostream>
#include <string>
#include <vector>

using namespace std;

ChessGame::ChessGame(const string& fen) {
   // split it up at the spaces
   vector<string> words;
   string word = "";
   for (int i = 0; i < fen.length(); i++) {
      if (fen[i] != ' ') {
         word = word + fen[i];
      }
      else if (word != "") {
         words.push_back(word);
         word = "";
      }
   }
   if (word != "") {
      words.push_back(word); // dont forget the last one
   }
   if (words.size() < 4) {
      throw InvalidFenException("Error, missing fields.");
   }
   pieces = words[0];
   castlingOptions = words[2];
   enPassant = words[3];

   // whose turn
   if (words[1] == "w") {
      activeColor = 'w';
   }
   else if (words[1] == "b") {
      activeColor = 'b';
   }
   else {
      throw InvalidFenException("Error, active color is invalid.");
   }

   // castling, these are all the ones that are allowed
   string allowed[] = {"-", "K", "Q", "k", "q", "KQ", "Kk", "Kq", "Qq", "kq",
                       "KQk", "KQq", "Kkq", "Qkq", "KQkq"};
   bool found = false;
   for (string a : allowed) {
      if (a == castlingOptions) {
         found = true;
      }
   }
   if (found == false) {
      throw InvalidFenException("Error, castling is invalid.");
   }

   // en passant
   bool good = false;
   if (enPassant == "-") {
      good = true;
   }
   else if (enPassant.length() == 2) {
      if (enPassant[0] >= 'a' && enPassant[0] <= 'h') {
         if (enPassant[1] == '3' || enPassant[1] == '6') {
            good = true;
         }
      }
   }
   if (good == false) {
      throw InvalidFenException("Error, en passant is invalid.");
   }
}

void ChessGame::printBoard() const {
   for (int i = 0; i < pieces.length(); i++) {
      char letter = pieces[i];
      if (letter == '/') {
         cout << endl;
      }
      else if (letter >= '1' && letter <= '8') {
         int howMany = letter - 48; // ascii
         while (howMany > 0) {
            cout << ". ";
            howMany--;
         }
      }
      else {
         cout << letter << " ";
      }
   }
   cout << endl; // last row has no slash

   // the 3 sentences
   if (activeColor == 'w') {
      cout << "It is white's move." << endl;
   }
   if (activeColor == 'b') {
      cout << "It is black's move." << endl;
   }
   if (castlingOptions == "-") {
      cout << "It is not possible to castle." << endl;
   }
   else {
      cout << "The castling options are: " << castlingOptions << endl;
   }
   if (enPassant == "-") {
      cout << "En passant is not available." << endl;
   }
   else {
      cout << "En passant is available." << endl;
   }
}
