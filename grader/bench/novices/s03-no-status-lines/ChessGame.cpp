#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include <iostream>
#include <sstream>
#include <regex>
using namespace std;

ChessGame::ChessGame(const string& fen){
	stringstream ss(fen);
	string c;
	if(!(ss>>pieces>>c>>castlingOptions>>enPassant)) throw InvalidFenException("Error, missing fields.");
	if(c!="w"&&c!="b") throw InvalidFenException("Error, active color is invalid.");
	activeColor=c[0];
	regex r1("K?Q?k?q?|-");
	if(!regex_match(castlingOptions,r1)) throw InvalidFenException("Error, castling is invalid.");
	regex r2("[a-h][36]|-");
	if(!regex_match(enPassant,r2)) throw InvalidFenException("Error, en passant is invalid.");
}

void ChessGame::printBoard() const{
	stringstream ss(pieces);
	string s;
	while(getline(ss,s,'/')){
		for(char x:s){
			if(x>='1'&&x<='8') for(int k=0;k<x-'0';k++) cout<<". ";
			else cout<<x<<" ";
		}
		cout<<"\n";
	}
	//move, castle, en passant
}
