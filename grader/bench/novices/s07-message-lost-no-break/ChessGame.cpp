#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>
#include <vector>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using std::cout;
using std::endl;
using std::string;

const int NUM_FIELDS = 4;
const string NONE = "-";
const string MISSING_MSG = "Error, missing fields.";
const string COLOR_MSG = "Error, active color is invalid.";
const string CASTLE_MSG = "Error, castling is invalid.";
const string PASSANT_MSG = "Error, en passant is invalid.";
const boost::regex CASTLE_REGEX("K?Q?k?q?");
const boost::regex PASSANT_REGEX("[abcdefgh][36]");

// Keeps the first four fields of `fen`. Throws InvalidFenException if `fen` is malformed.
ChessGame::ChessGame(const string& fen) {
    Scanner fields(fen);

    // Step 1: put all of the fields in a vector (this is like an ArrayList)
    std::vector<string> tokens;
    while (fields.hasNext()) {
        tokens.push_back(fields.next());
    }

    // Step 2: make sure we have enough
    if (tokens.size() < NUM_FIELDS) {
        throw InvalidFenException(MISSING_MSG);
    }
    pieces = tokens.at(0);
    castlingOptions = tokens.at(2);
    enPassant = tokens.at(3);

    // Step 3: the color
    if (tokens.at(1) == "w") {
        activeColor = 'w';
    } else if (tokens.at(1) == "b") {
        activeColor = 'b';
    } else {
        throw InvalidFenException(COLOR_MSG);
    }

    // Step 4: castling
    if (castlingOptions != NONE && !boost::regex_match(castlingOptions, CASTLE_REGEX)) {
        throw InvalidFenException(CASTLE_MSG);
    }

    // Step 5: en passant
    if (enPassant != NONE && !boost::regex_match(enPassant, PASSANT_REGEX)) {
        throw InvalidFenException(PASSANT_MSG);
    }
}

// Prints the eight ranks, then three lines about the state of the game.
void ChessGame::printBoard() const {
    Scanner rankScanner(pieces);
    rankScanner.useDelimiter("/");

    // Go through each rank
    while (rankScanner.hasNext()) {
        string currentRank = rankScanner.next();
        string currentLine;
        for (size_t index = 0; index < currentRank.length(); index++) {
            if (isdigit(currentRank[index])) {
                int emptySquares = std::stoi(currentRank.substr(index, 1));  // parseInt
                for (int dot = 0; dot <= emptySquares; dot++) {
                    currentLine += ". ";
                }
            } else {
                currentLine += currentRank.substr(index, 1) + " ";
            }
        }
        currentLine.erase(currentLine.length() - 1);  // take off the last space
        cout << currentLine << endl;
    }

    // Say whose move it is
    switch (activeColor) {
        case 'w':
            cout << "It is white's move." << endl;
        case 'b':
            cout << "It is black's move." << endl;
    }

    // Say if you can castle
    if (castlingOptions == NONE) {
        cout << "It is not possible to castle." << endl;
    } else {
        cout << "The castling options are: " << castlingOptions << endl;
    }

    // Say if you can en passant
    if (enPassant == NONE) {
        cout << "En passant is not available." << endl;
    } else {
        cout << "En passant is available." << endl;
    }
}
