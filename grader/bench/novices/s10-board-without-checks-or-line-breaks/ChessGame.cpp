/*****************************************
 * ChessGame.cpp - Assignment: FEN reader
 *****************************************/
#include <cctype>
#include <iostream>
#include <string>
#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include "Scanner.hpp"

//---------- Constructor ----------
ChessGame::ChessGame( const std::string& fen )
{
    Scanner reader( fen );
    std::string data[4];
    int numRead = 0;
    while ( reader.hasNext() && numRead < 4 )
    {
        data[numRead] = reader.next();
        numRead++;
    } // end while
    if ( numRead != 4 )
        throw InvalidFenException( "Error, missing fields." );

    pieces = data[0];
    setActiveColor( data[1] );
    setCastlingOptions( data[2] );
    setEnPassant( data[3] );
} // end constructor

//---------- Setters ----------
void ChessGame::setActiveColor( std::string newColor )
{
    if ( newColor != "w" && newColor != "b" )
        throw InvalidFenException( "Error, active color is invalid." );
    activeColor = newColor[0];
} // end setActiveColor

void ChessGame::setCastlingOptions( std::string newOptions )
{
    // validation goes here
    castlingOptions = newOptions;
} // end setCastlingOptions

void ChessGame::setEnPassant( std::string newSquare )
{
    // validation goes here
    enPassant = newSquare;
} // end setEnPassant

//---------- Output ----------
std::string ChessGame::toString() const
{
    std::string output = "";
    Scanner reader( pieces );
    reader.useDelimiter( "/" );
    while ( reader.hasNext() )
    {
        std::string rankText = reader.next();
        for ( int i = 0; i < rankText.length(); i++ )
        {
            if ( isdigit( rankText[i] ) )
            {
                for ( int j = 0; j < rankText[i] - '0'; j++ )
                    output += ". ";
            }
            else
                output = output + rankText[i] + " ";
        } // end for
    } // end while

    if ( activeColor == 'w' )
        output += "It is white's move.\n";
    else
        output += "It is black's move.\n";

    // castling and en passant lines go here

    return output;
} // end toString

void ChessGame::printBoard() const
{
    std::cout << toString();
} // end printBoard
