#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using namespace std;

ChessGame::ChessGame(const string& fen)
{
    Scanner scan(fen);
    string color;
    int count = 0;

    //read everything in
    while (scan.hasNext())
    {
        string token = scan.next();
        if (count == 0)
            pieces = token;
        else if (count == 1)
            color = token;
        else if (count == 2)
            castlingOptions = token;
        else if (count == 3)
            enPassant = token;
        count++;
    }

    if (count < 4)
    {
        throw InvalidFenException("Error, missing fields.");
    }

    //whos turn
    if (color == "w" || color == "b")
    {
        activeColor = color.at(0);
    }
    else
    {
        throw InvalidFenException("Error, active color is invalid.");
    }

    //castle
    boost::regex r1("^(-|K?Q?k?q?)$");
    if (boost::regex_match(castlingOptions, r1) == false)
    {
        throw InvalidFenException("Error, castling is invalid.");
    }

    //en passant
    boost::regex r2("^(-|[a-h](3|6))$");
    if (boost::regex_match(enPassant, r2) == false)
    {
        throw InvalidFenException("Error, en passant is invalid.");
    }
}

void ChessGame::printBoard() const
{
    Scanner scan(pieces);
    scan.useDelimiter("/");

    while (scan.hasNext())
    {
        string row = scan.next();
        string output = "";
        for (int i = 0; i < row.size(); i++)
        {
            char c = row.at(i);
            if (isdigit(c))
            {
                int spaces = c - 48;
                for (int k = 0; k < spaces; k++)
                {
                    output = output + ". ";
                }
            }
            else
            {
                output = output + c + " ";
            }
        }
        output.pop_back()
        cout << output << endl;
    }

    //game info
    if (activeColor == 'w')
        cout << "It is white's move." << endl;
    else
        cout << "It is black's move." << endl;

    if (castlingOptions == "-")
        cout << "It is not possible to castle." << endl;
    else
        cout << "The castling options are: " << castlingOptions << endl;

    if (enPassant == "-")
        cout << "En passant is not available." << endl;
    else
        cout << "En passant is available." << endl;
}
