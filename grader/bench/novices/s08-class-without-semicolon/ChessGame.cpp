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
    } else if (!regex_match(f3, regex("-|K{0,1}Q{0,1}k{0,1}q{0,1}"))) {
        throw InvalidFenException("Error, castling is invalid.");
    } else if (!regex_match(f4, regex("-|[a-h]3|[a-h]6"))) {
        throw InvalidFenException("Error, en passant is invalid.");
    }

    pieces = f1;
    activeColor = f2[0];
    castlingOptions = f3;
    enPassant = f4;
}

void ChessGame::printBoard() {
    //start with an empty board
    char grid[8][8];
    for (int r = 0; r < 8; r++)
        for (int c = 0; c < 8; c++)
            grid[r][c] = '.';

    //put the pieces on
    int row = 0, col = 0;
    for (int i = 0; i < (int) pieces.length(); i++) {
        if (pieces[i] == '/') {
            row++;
            col = 0;
        } else if (isdigit(pieces[i])) {
            col += pieces[i] - '0';
        } else {
            grid[row][col] = pieces[i];
            col++;
        }
    }

    //print it
    for (int r = 0; r < 8; r++) {
        for (int c = 0; c < 8; c++) {
            cout << grid[r][c];
            if (c < 7) cout << " ";
        }
        cout << endl;
    }

    switch (activeColor) {
        case 'w':
            cout << "It is white's move." << endl;
            break;
        case 'b':
            cout << "It is black's move." << endl;
            break;
    }
    if (castlingOptions[0] == '-') cout << "It is not possible to castle." << endl;
    else cout << "The castling options are: " << castlingOptions << endl;
    if (enPassant[0] == '-') cout << "En passant is not available." << endl;
    else cout << "En passant is available." << endl;
}
