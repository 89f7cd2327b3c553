#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include "Scanner.hpp"
#include <boost/regex.hpp>
#include <iostream>
#include <string>
using namespace std;

/**
 * Creates a ChessGame from a FEN.
 * @param fen the FEN string
 * @throws InvalidFenException if the FEN is not valid
 */
ChessGame::ChessGame(const string& fen)
{
    Scanner fenScanner(fen);
    string colorString;

    try
    {
        this->pieces = fenScanner.next();
        colorString = fenScanner.next();
        this->castlingOptions = fenScanner.next();
        this->enPassant = fenScanner.next();
    }
    catch (NoSuchElementException& e)
    {
        throw InvalidFenException("Error, missing fields.");
    }

    if (colorString == "w" || colorString == "b")
    {
        this->activeColor = colorString.at(0);
    }
    else
    {
        throw InvalidFenException("Error, active color is invalid.");
    }

    if (boost::regex_match(this->castlingOptions, boost::regex("(K?Q?k?q?)|(-)")) == false)
    {
        throw InvalidFenException("Error, castling is invalid.");
    }

    if (boost::regex_match(this->enPassant, boost::regex("([a-h](3|6))|(-)")) == false)
    {
        throw InvalidFenException("Error, en passant is invalid.");
    }
}

/**
 * Prints the board and the game information.
 */
void ChessGame::printBoard() const
{
    Scanner rowScanner = new Scanner(this.pieces);
    rowScanner.useDelimiter("/");

    while (rowScanner.hasNext())
    {
        String currentRow = rowScanner.next();
        for (int index = 0; index < currentRow.length(); index++)
        {
            // if it is a number print that many dots
            System.out.print(currentRow.charAt(index));
        }
    }
}
