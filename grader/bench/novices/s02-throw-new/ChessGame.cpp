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
        throw new InvalidFenException("Error, missing fields.");
    }

    if (colorString == "w" || colorString == "b")
    {
        this->activeColor = colorString.at(0);
    }
    else
    {
        throw new InvalidFenException("Error, active color is invalid.");
    }

    if (boost::regex_match(this->castlingOptions, boost::regex("(K?Q?k?q?)|(-)")) == false)
    {
        throw new InvalidFenException("Error, castling is invalid.");
    }

    if (boost::regex_match(this->enPassant, boost::regex("([a-h](3|6))|(-)")) == false)
    {
        throw new InvalidFenException("Error, en passant is invalid.");
    }
}

/**
 * Prints the board and the game information.
 */
void ChessGame::printBoard() const
{
    Scanner rowScanner(this->pieces);
    rowScanner.useDelimiter("/");

    while (rowScanner.hasNext())
    {
        string currentRow = rowScanner.next();
        for (int index = 0; index < currentRow.length(); index++)
        {
            char currentChar = currentRow.at(index);
            if (isdigit(currentChar))
            {
                int numberOfDots = stoi(currentRow.substr(index, 1));
                for (int dot = 0; dot < numberOfDots; dot++)
                {
                    cout << ". ";
                }
            }
            else
            {
                cout << currentChar << " ";
            }
        }
        cout << endl;
    }

    // game information
    if (this->activeColor == 'w')
    {
        cout << "It is white's move." << endl;
    }
    else
    {
        cout << "It is black's move." << endl;
    }

    if (this->castlingOptions == "-")
    {
        cout << "It is not possible to castle." << endl;
    }
    else
    {
        cout << "The castling options are: " + this->castlingOptions << endl;
    }

    if (this->enPassant == "-")
    {
        cout << "En passant is not available." << endl;
    }
    else
    {
        cout << "En passant is available." << endl;
    }
}
