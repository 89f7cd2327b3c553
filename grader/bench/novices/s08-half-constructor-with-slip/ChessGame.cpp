#include <iostream>
#include <sstream>
#include <regex>
#include "ChessGame.hpp"
#include "InvalidFenException.hpp"

ChessGame::ChessGame(string fen) {
    istringstream in(fen);
    string f1, f2, f3, f4;
    in >> f1 >> f2 >> f3 >> f4;

    if (f4.empty()) {
        throw InvalidFenException("Error, missing fields.");
    } else if (f2.compare("w") != 0 && f2.compare("b") != 0) {
        throw InvalidFenException("Error, active color is invalid.");
    }
    //still need castling and en passant

    pieces = f1;
    activeColor = f2;
    castlingOptions = f3;
    enPassant = f4;
}
