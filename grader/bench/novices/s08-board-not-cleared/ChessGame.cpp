#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using namespace std;
using namespace boost;

ChessGame::ChessGame(const std::string& fen){
	Scanner input(fen);
	string words[4];
	int n = 0;
	while(input.hasNext() && n < 4){
		words[n] = input.next();
		n++;
	}
	if(n != 4){
		InvalidFenException e("Error, missing fields.");
		throw e;
	}
	if(words[1].compare("w") != 0 && words[1].compare("b") != 0){
		InvalidFenException e("Error, active color is invalid.");
		throw e;
	}
	if(!regex_match(words[2], boost::regex("-|K{0,1}Q{0,1}k{0,1}q{0,1}"))){
		InvalidFenException e("Error, castling is invalid.");
	}
	if(!regex_match(words[3], boost::regex("-|[a-h][36]"))){
		InvalidFenException e("Error, en passant is invalid.");
		throw e;
	}
	whiteToMove = words[1] == "w";
	castling = words[2];
	hasPassant = words[2] != "-";
	fillBoard(words[0]);
}

//puts the peices into the 2d array
void ChessGame::fillBoard(string text){
	Scanner rows(text);
	rows.useDelimiter("/");
	for(int r = 0; r < 8 && rows.hasNext(); r++){
		string row = rows.next();
		int c = 0;
		for(char letter : row){
			if(isdigit(letter)){
				c += letter - '0';
			}else if(c < 8){
				board[r][c] = letter;
				c++;
			}
		}
	}
}

void ChessGame::printBoard() const{
	for(int r = 0; r < 8; r++){
		for(int c = 0; c < 7; c++){
			cout << board[r][c] << " ";
		}
		cout << board[r][7] << endl;
	}
	if(whiteToMove){
		cout << "It is white's move." << endl;
	}else{
		cout << "It is black's move." << endl;
	}
	if(castling == "-"){
		cout << "It is not possible to castle." << endl;
	}else{
		cout << "The castling options are: " + castling << endl;
	}
	if(hasPassant == true){
		cout << "En passant is available." << endl;
	}else{
		cout << "En passant is not available." << endl;
	}
}
