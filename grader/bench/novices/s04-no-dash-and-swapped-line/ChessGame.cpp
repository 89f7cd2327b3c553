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
    boost::regex pattern("^K?Q?k?q?$");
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

void ChessGame::printRank(std::string rank) const {
    for (size_t i = 0; i < rank.size(); i++) {
        char square = rank[i];
        if (std::isdigit(square)) {
            int empty = square - '0';
            for (int n = 0; n < empty; n++) {
                std::cout << ". ";
            }
        } else {
            std::cout << square << ' ';
        }
    }
    std::cout << std::endl;
}

void ChessGame::printStatus() const {
    std::string side = "white";
    if (activeColor == 'b') {
        side = "black";
    }
    std::cout << "It is " << side << "'s move." << std::endl;

    if (castlingOptions != "-") {
        std::cout << "The castling options are: " << castlingOptions << std::endl;
    } else {
        std::cout << "It is not possible to castle." << std::endl;
    }

    if (enPassant == "-") {
        std::cout << "En passant is available." << std::endl;
    } else {
        std::cout << "En passant is not available." << std::endl;
    }
}
