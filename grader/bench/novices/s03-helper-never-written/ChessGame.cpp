/**
 * ChessGame.cpp
 * Lab 3: reads a FEN string and shows the board.
 */
#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

/**
 * Constructs a new ChessGame.
 * @param fen the FEN string
 * @throws InvalidFenException if the FEN is bad
 */
ChessGame::ChessGame(const std::string& fen) {
    Scanner fields(fen);
    this->pieces = nextField(fields);
    std::string color = nextField(fields);
    this->castlingOptions = nextField(fields);
    this->enPassant = nextField(fields);

    if (!isValidColor(color)) {
        throw InvalidFenException("Error, active color is invalid.");
    }
    this->activeColor = color[0];

    if (!isValidCastling(this->castlingOptions)) {
        throw InvalidFenException("Error, castling is invalid.");
    }
    if (!isValidEnPassant(this->enPassant)) {
        throw InvalidFenException("Error, en passant is invalid.");
    }
}

/**
 * Gets one field.
 * @return the next field
 */
std::string ChessGame::nextField(Scanner& input) {
    if (!input.hasNext()) {
        throw InvalidFenException("Error, missing fields.");
    }
    return input.next();
}

/** Checks the color. */
bool ChessGame::isValidColor(std::string color) {
    return color == "w" || color == "b";
}

/** Checks the castling. */
bool ChessGame::isValidCastling(std::string castling) {
    boost::regex pattern("K?Q?k?q?|-");
    return boost::regex_match(castling, pattern);
}

/** Checks the en passant. */
bool ChessGame::isValidEnPassant(std::string square) {
    boost::regex pattern("[a-h][36]|-");
    return boost::regex_match(square, pattern);
}

/** Prints the board and the status. */
void ChessGame::printBoard() const {
    Scanner ranks(this->pieces);
    ranks.useDelimiter("/");
    while (ranks.hasNext()) {
        std::cout << expandRank(ranks.next()) << std::endl;
    }
    printStatus();
}

/** Prints the last three lines. */
void ChessGame::printStatus() const {
    if (this->activeColor == 'w') {
        std::cout << "It is white's move." << std::endl;
    } else {
        std::cout << "It is black's move." << std::endl;
    }

    if (this->castlingOptions == "-") {
        std::cout << "It is not possible to castle." << std::endl;
    } else {
        std::cout << "The castling options are: " << this->castlingOptions << std::endl;
    }

    if (this->enPassant == "-") {
        std::cout << "En passant is not available." << std::endl;
    } else {
        std::cout << "En passant is available." << std::endl;
    }
}
