#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include <iostream>
#include <boost/regex.hpp>
using namespace std;

ChessGame::ChessGame(const string& fen){
	stringstream ss(fen);
	string c;
	if(!(ss>>pieces>>c>>castlingOptions>>enPassant)) throw InvalidFenException("Error, missing fields.");
	if(c[0]!='w'&&c[0]!='b') throw InvalidFenException("Error, active color is invalid.");
	activeColor=c[0];
	boost::regex r1("K?Q?k?q?|-");
	if(!regex_match(castlingOptions,r1)) throw InvalidFenException("Error, castling is invalid.");
	boost::regex r2("[a-h][1-8]|-");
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
		cout<<"\n"
	}
	if(activeColor=='w') cout<<"It is white's move.\n";
	else cout<<"It is black's move.\n";
	if(castlingOptions=="-") cout<<"It is not possible to castle.\n";
	else cout<<"The castling options are: "<<castlingOptions<<"\n";
	if(enPassant=="-") cout<<"En passant is not available.\n";
	else cout<<"En passant is available.\n";
}
