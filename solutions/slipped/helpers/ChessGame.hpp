#ifndef CHESS_GAME_HPP
#define CHESS_GAME_HPP

#include <string>

#include "Scanner.hpp"

/**
 * A chess position, read from a FEN.
 */
class ChessGame {
public:
    explicit ChessGame(const std::string& fen);
    void printBoard() const;

    std::string getPieces() const;
    char getActiveColor() const;
    std::string getCastlingOptions() const;
    std::string getEnPassant() const;

private:
    std::string pieces;
    char activeColor;
    std::string castlingOptions;
    std::string enPassant;

    std::string readField(Scanner& input);
    void setActiveColor(std::string color);
    void setCastlingOptions(std::string castlingOptions);
    void setEnPassant(std::string enPassant);
    bool canCastle() const;
    void printRank(std::string rank) const;
    void printStatus() const;
};

#endif
