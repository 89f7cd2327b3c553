#pragma once
#include <string>
using namespace std;

class ChessGame {
private:
    string pieces;
    char activeColor;
    string castlingOptions;
    string enPassant;

public:
    ChessGame(string fen);
    void printBoard();
};
