#ifndef CHESS_GAME_HPP
#define CHESS_GAME_HPP

#include <string>

class ChessGame
{
public:
	ChessGame(const std::string& fen);
	void printBoard();

private:
	static const int SIZE = 8;
	std::string pieces;
	char activeColor;
	std::string castlingOptions;
	std::string enPassant;
	char board[SIZE][SIZE];

	void fillBoard();
};

#endif
