#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include <iostream>
#include <regex>
#include <sstream>
#include <string>

// could not get boost to install on my laptop so this uses the normal regex
ChessGame::ChessGame(const std::string& fen) {
	std::istringstream in(fen);
	std::string turn;
	if (!(in >> pieces >> turn >> castlingOptions >> enPassant)) {
		throw InvalidFenException("Error, missing fields.");
	}
	if (!std::regex_match(turn, std::regex("[wb]"))) {
		throw InvalidFenException("Error, active color is invalid.");
	}
	activeColor = turn[0];
	if (!std::regex_match(castlingOptions, std::regex("-|(K?Q?k?q?)"))) {
		throw InvalidFenException("Error, castling is invalid.");
	}
	if (!std::regex_match(enPassant, std::regex("-|([a-h][3|6])"))) {
		throw InvalidFenException("Error, en passant is invalid.");
	}
}

void ChessGame::printBoard() const {
	std::istringstream in(pieces);
	std::string row;
	while (std::getline(in, row, '/')) {
		std::string squares;
		for (char c : row) {
			if (c >= '1' && c < '8') {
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
	std::cout << "En passant is " << (enPassant != "-" ? "not " : "") << "available.\n";
}
