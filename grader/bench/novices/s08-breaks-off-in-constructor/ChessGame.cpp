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
	if(!regex_match(words[2], boost::regex("-|K
