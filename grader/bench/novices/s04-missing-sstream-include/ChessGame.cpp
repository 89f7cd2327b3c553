#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include <iostream>
#include <string>

// could not get boost to install on my laptop so no regex
ChessGame::ChessGame(const std::string& fen) {
	std::istringstream in(fen);
	std::string turn;
	if (!(in >> pieces >> turn >> castlingOptions >> enPassant)) {
		throw InvalidFenException("Error, missing fields.");
	}
	if (turn != "w" && turn != "b") {
		throw InvalidFenException("Error, active color is invalid.");
	}
	activeColor = turn[0];
	std::string rest = castlingOptions;
	for (char c : std::string("KQkq")) {
		if (!rest.empty() && rest[0] == c) rest.erase(0, 1);
	}
	if (castlingOptions != "-" && !rest.empty()) {
		throw InvalidFenException("Error, castling is invalid.");
	}
	bool square = enPassant.size() == 2 && enPassant[0] >= 'a' && enPassant[0] <= 'h'
		&& (enPassant[1] == '3' || enPassant[1] == '6');
	if (enPassant != "-" && !square) {
		throw InvalidFenException("Error, en passant is invalid.");
	}
}

void ChessGame::printBoard() const {
	std::istringstream in(pieces);
	std::string row;
	while (std::getline(in, row, '/')) {
		std::string squares;
		for (char c : row) {
			if (c >= '1' && c <= '8') {
				squares += std::string(c - '0', '.');
			} else {
				squares += c;
			}
		}
		for (size_t i = 0; i < squares.size(); i++) {
			if (i > 0) std::cout << " ";
			std::cout << squares[i];
		}
		std::cout << "\n";
	}

	std::cout << "It is " << (activeColor == 'w' ? "white" : "black") << "'s move.\n";
	if (castlingOptions != "-") {
		std::cout << "The castling options are: " << castlingOptions << "\n";
	} else {
		std::cout << "It is not possible to castle.\n";
	}
	std::cout << "En passant is " << (enPassant == "-" ? "not " : "") << "available.\n";
}
