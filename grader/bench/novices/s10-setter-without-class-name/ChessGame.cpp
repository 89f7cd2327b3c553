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
    if ( newOptions != "-" )
    {
        std::string order = "KQkq";
        int pos = 0;
        for ( int i = 0; i < 4; i++ )
        {
            if ( pos < newOptions.length() && newOptions[pos] == order[i] )
                pos++;
        } // end for
        if ( pos != newOptions.length() )
            throw InvalidFenException( "Error, castling is invalid." );
    } // end if
    castlingOptions = newOptions;
} // end setCastlingOptions

void setEnPassant( std::string newSquare )
{
    if ( newSquare != "-" )
    {
        std::string files = "abcdefgh";
        if ( newSquare.length() != 2 || files.find( newSquare[0] ) == std::string::npos
             || ( newSquare[1] != '3' && newSquare[1] != '6' ) )
            throw InvalidFenException( "Error, en passant is invalid." );
    } // end if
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
        output += "\n";
    } // end while

    if ( activeColor == 'w' )
        output += "It is white's move.\n";
    else
        output += "It is black's move.\n";

    if ( castlingOptions == "-" )
        output += "It is not possible to castle.\n";
    else
        output += "The castling options are: " + castlingOptions + "\n";

    if ( enPassant == "-" )
        output += "En passant is not available.\n";
    else
        output += "En passant is available.\n";

    return output;
} // end toString

void ChessGame::printBoard() const
{
    std::cout << toString();
} // end printBoard
