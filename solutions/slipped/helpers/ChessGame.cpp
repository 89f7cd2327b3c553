#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"

/**
 * Builds a game.
 * @param fen the position
 */
ChessGame::ChessGame(const std::string& fen) {
    Scanner input(fen);
    this->pieces = readField(input);
    std::string second = readField(input);
    std::string third = readField(input);
    std::string fourth = readField(input);
    setActiveColor(second);
    setCastlingOptions(third);
    setEnPassant(fourth);
}

std::string ChessGame::readField(Scanner& input) {
    try {
        return input.next();
    } catch (NoSuchElementException& e) {
        throw InvalidFenException("Error, missing fields.");
    }
}

void ChessGame::setActiveColor(std::string color) {
    if (color.compare("w") == 0 || color.compare("b") == 0) {
        this->activeColor = color.at(0);
    } else {
        throw InvalidFenException("Error, active color is invalid.");
    }
}

void ChessGame::setCastlingOptions(std::string castlingOptions) {
    if (!boost::regex_match(castlingOptions, boost::regex("^(-|K?Q?k?q?)$"))) {
        throw InvalidFenException("Error, castling is invalid.");
    }
    this->castlingOptions = castlingOptions;
}

void ChessGame::setEnPassant(std::string enPassant) {
    if (!boost::regex_match(enPassant, boost::regex("^(-|[a-h](3|6))$"))) {
        throw InvalidFenException("Error, en passant is invalid.");
    }
    this->enPassant = enPassant;
}

std::string ChessGame::getPieces() const {
    return this->pieces;
}

char ChessGame::getActiveColor() const {
    return this->activeColor;
}

std::string ChessGame::getCastlingOptions() const {
    return this->castlingOptions;
}

std::string ChessGame::getEnPassant() const {
    return this->enPassant;
}

bool ChessGame::canCastle() const {
    return getCastlingOptions() != "-";
}

void ChessGame::printRank(std::string rank) const {
    for (size_t i = 0; i < rank.size(); i++) {
        if (std::isdigit(rank[i])) {
            int empty = std::stoi(rank.substr(i, 1));
            while (empty > 0) {
                std::cout << ". ";
                empty--;
            }
        } else {
            std::cout << rank[i] << ' ';
        }
    }
    std::cout << std::endl;
}

void ChessGame::printStatus() const {
    std::string player = "black";
    if (getActiveColor() == 'w') {
        player = "white";
    }
    std::cout << "It is " + player + "'s move." << std::endl;

    if (canCastle()) {
        std::cout << "The castling options are: " + getCastlingOptions() << std::endl;
    } else {
        std::cout << "It is not possible to castle." << std::endl;
    }

    if (getEnPassant() != "-") {
        std::cout << "En passant is available." << std::endl;
    } else {
        std::cout << "En passant is not available." << std::endl;
    }
}

void ChessGame::printBoard() const {
    Scanner rankScanner(getPieces());
    rankScanner.useDelimiter("/");
    while (rankScanner.hasNext()) {
        printRank(rankScanner.next());
    }
    printStatus();
}
