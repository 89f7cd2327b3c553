#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>
#include <vector>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

ChessGame::ChessGame(const std::string& fen) {
    Scanner fields(fen);
    std::vector<std::string> tokens;
    while (fields.hasNext()) {
        tokens.push_back(fields.next());
    }

    if (tokens.size() < 4) {
        throw InvalidFenException("Error, missing fields.");
    }
    if (!isValidColor(tokens[1])) {
        throw InvalidFenException("Error, active color is invalid.");
    }
    if (!isValidCastling(tokens[2])) {
        throw InvalidFenException("Error, castling is invalid.");
    }
    if (!isValidEnPassant(tokens[3])) {
        throw InvalidFenException("Error, en passant is invalid.");
    }

    pieces = tokens[0];
    activeColor = tokens[1][0];
    castlingOptions = tokens[2];
    enPassant = tokens[3];
}

bool ChessGame::isValidColor(std::string color) const {
    return color == "w" || color == "b";
}

bool ChessGame::isValidCastling(std::string castling) const {
    boost::regex pattern("^(-|K?Q?k?q?)$");
    return boost::regex_match(castling, pattern);
}

bool ChessGame::isValidEnPassant(std::string square) const {
    boost::regex pattern("^(-|[a-h][36])$");
    return boost::regex_match(square, pattern);
}

void ChessGame::printBoard() const {
    Scanner rankScanner(pieces);
    rankScanner.useDelimiter("/");
    while (rankScanner.hasNext()) {
        printRank(rankScanner.next());
    }
    printStatus();
}
