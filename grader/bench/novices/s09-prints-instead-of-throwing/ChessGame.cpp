// CS 2 chess assignment
#include <iostream>
#include <sstream>
#include <string>
#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
using namespace std;

ChessGame::ChessGame(const string& fen) {
stringstream ss(fen);
string turn;
ss >> pieces;
ss >> turn;
ss >> castlingOptions;
ss >> enPassant;
if (enPassant.empty()) {
  cout << "Error, missing fields." << endl;
  return; }

if (!(turn == "w" or turn == "b")) {
  cout << "Error, active color is invalid." << endl;
  return; }
activeColor = turn[0];

// i just listed all of them
string all[13] = {"-", "K", "Q", "k", "q", "KQ", "Kk", "Qq", "kq",
  "KQk", "KQq", "Qkq", "KQkq"};
bool found = false;
for (string option : all) {
  if (option == castlingOptions) found = true; }
if (!found) {
  cout << "Error, castling is invalid." << endl;
  return; }

bool good = (enPassant == "-");
for (char file = 'a'; file <= 'h'; file++) {
  string f(1, file);
  if (enPassant == f + "3" or enPassant == f + "6") good = true; }
if (!good) {
  cout << "Error, en passant is invalid." << endl;
  return; }
}

void ChessGame::printBoard() const {
string gap = "";
for (int i = 0; i < pieces.length(); i++) {
  if (pieces[i] == '/') {
    cout << endl;
    gap = ""; }
  else if (isdigit(pieces[i])) {
    for (int j = 0; j < pieces[i] - '0'; j++) {
      cout << gap << ".";
      gap = " "; } }
  else {
    cout << gap << pieces[i];
    gap = " "; }
}
cout << endl;

if (activeColor == 'w') cout << "It is white's move." << endl;
if (activeColor == 'b') cout << "It is black's move." << endl;
if (castlingOptions == "-") cout << "It is not possible to castle." << endl;
if (castlingOptions != "-") cout << "The castling options are: " << castlingOptions << endl;
if (enPassant == "-") cout << "En passant is not available." << endl;
if (enPassant != "-") cout << "En passant is available." << endl;
}
