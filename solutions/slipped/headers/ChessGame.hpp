#pragma once

#include <string>

#include "FenUtils.hpp"
#include "Scanner.hpp"

class ChessGame {
  private:
    std::string pieces;
    char activeColor;
    std::string castlingOptions;
    std::string enPassant;

  public:
    ChessGame(std::string fen) {
        Scanner in = Scanner(fen);
        std::string turn;
        if (in.hasNext()) pieces = in.next();
        if (in.hasNext()) turn = in.next();
        if (in.hasNext()) castlingOptions = in.next();
        if (in.hasNext()) enPassant = in.next();

        FenUtils::require(!enPassant.empty(), "missing fields");
        FenUtils::require(FenUtils::matches(turn, "w|b"), "active color is invalid");
        FenUtils::require(FenUtils::matches(castlingOptions, "(K?Q?k?q?)|-"), "castling is invalid");
        FenUtils::require(FenUtils::matches(enPassant, "([a-h][36])|-"), "en passant is invalid");
        activeColor = turn.front();
    }

    void printBoard() const {
        Scanner lines = Scanner(pieces).useDelimiter("/");
        while (lines.hasNext()) {
            println(FenUtils::expand(lines.next()));
        }

        bool whiteToMove = activeColor == 'w';
        if (whiteToMove) println("It is white's move.");
        else println("It is black's move.");

        if (castlingOptions != "-") println("The castling options are: " + castlingOptions);
        else println("It is not possible to castle.");

        if (enPassant != "-") println("En passant is available.");
        else println("En passant is not available.");
    }
};
