#include "ChessGame.hpp"

#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using namespace std;

bool goodCastling(string s)
{
	if (s == "-")
		return true;
	string order = "KQkq";
	unsigned int pos = 0;
	for (int k = 0; k < 4; k++)
	{
		if (pos < s.length() && s[pos] == order[k])
			pos++;
	}
	return pos == s.length();
}

bool goodSquare(string s)
{
	if (s == "-")
		return true;
	if (s.length() != 2)
		return false;
	bool fileOk = false;
	for (char f = 'a'; f <= 'h'; f++)
	{
		if (s[0] == f)
			fileOk = true;
	}
	bool rankOk = s[1] == '3' || s[1] == '6';
	return fileOk && rankOk;
}

ChessGame::ChessGame(const string& fen)
{
	Scanner scan(fen);
	string parts[4];
	int count = 0;
	while (count < 4 && scan.hasNext())
	{
		parts[count] = scan.next();
		count++;
	}
	if (count != 4)
		throw InvalidFenException("Error, missing fields.");

	pieces = parts[0];
	activeColor = parts[1][0];
	castlingOptions = parts[2];
	enPassant = parts[3];

	if (parts[1].length() > 1 || !(activeColor == 'w' || activeColor == 'b'))
		throw InvalidFenException("Error, active color is invalid.");
	if (!goodCastling(castlingOptions))
		throw InvalidFenException("Error, castling is invalid.");
	if (!goodSquare(enPassant))
		throw InvalidFenException("Error, en passant is invalid.");
}

void ChessGame::fillBoard()
{
	// start with an empty board
	for (int y = 0; y < SIZE; y++)
		for (int x = 0; x < SIZE; x++)
			board[y][x] = '.';

	Scanner rowScan(pieces);
	rowScan.useDelimiter("/");
	int row = 0;
	while (row < SIZE && rowScan.hasNext())
	{
		string text = rowScan.next();
		int col = 0;
		unsigned int index = 0;
		while (index < text.length())
		{
			char letter = text[index];
			if (isdigit(letter))
			{
				col += letter - '0';
			}
			else if (col < SIZE)
			{
				board[row][col] = letter;
				col++;
			}
			index++;
		}
		row++;
	}
}

void ChessGame::printBoard()
{
	fillBoard();
	for (int i = 0; i < SIZE; i++)
	{
		for (int j = 0; j < SIZE; j++)
			cout << board[i][j] << " ";
		cout << endl;
	}

	switch (activeColor)
	{
	case 'w':
		cout << "It is white's move." << endl; break;
	case 'b':
		cout << "It is black's move." << endl; break;
	}

	if (castlingOptions[0] == '-')
		cout << "It is not possible to castle." << endl;
	else
		cout << "The castling options are: " << castlingOptions << endl;

	if (enPassant.length() == 2)
		cout << "En passant is available." << endl;
	else
		cout << "En passant is not available." << endl;
}
