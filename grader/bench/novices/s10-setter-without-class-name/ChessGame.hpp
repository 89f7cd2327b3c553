/*****************************************
 * ChessGame.hpp - Assignment: FEN reader
 *****************************************/
#ifndef CHESSGAME_H
#define CHESSGAME_H

#include <string>

class ChessGame
{
  public:
    ChessGame( const std::string& fen );
    void printBoard() const;
    std::string toString() const;

  private:
    void setActiveColor( std::string newColor );
    void setCastlingOptions( std::string newOptions );
    void setEnPassant( std::string newSquare );

    std::string pieces;
    char activeColor;
    std::string castlingOptions;
    std::string enPassant;
};

#endif
