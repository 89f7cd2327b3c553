#include "ChessGame.hpp"
#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>
#include "InvalidFenException.hpp"
#include "Scanner.hpp"
using namespace std;
using namespace boost;

ChessGame::ChessGame(const std::string& fen) {
  Scanner counter(fen);
  int total=0;
  while(counter.hasNext()){
  counter.next();
  total++;
  }
  //cout << total << endl;
    if(total<4){
      throw InvalidFenException("Error, missing fields.");}

  Scanner* sc = new Scanner(fen);
  pieces = sc->next();
  string temp = sc->next();
  castlingOptions = sc->next();
    enPassant = sc->next();
  delete sc;

  if(temp.length()!=1 || (temp[0]!='w' && temp[0]!='b')){
      throw InvalidFenException("Error, active color is invalid.");
  activeColor=temp[0];

  regex myRegex("\\-|[KQkq]+");
      bool ok = regex_match(castlingOptions,myRegex);
  if(!ok){
      throw InvalidFenException("Error, castling is invalid.");}

  regex myRegex2("\\-|[a-h][36]");
  bool ok2 = regex_match(enPassant,myRegex2);
  if(!ok2){
  throw InvalidFenException("Error, en passant is invalid.");}
}

void ChessGame::printBoard() const {
  Scanner sc2 = Scanner(pieces);
  sc2.useDelimiter("/");
  while(sc2.hasNext()){
    string thing = sc2.next();
    //cout << "row is " << thing << endl;
    int i=0;
    while(i<thing.length()){
    if(isalpha(thing[i])){
        cout << thing[i] << " ";
    }else{
        int n = thing[i]-'0';
        for(int z=1;z<n;z++){ cout << ". "; }
      }
    i++;
    }
  cout << endl;
  }

  if(activeColor=='b'){ cout << "It is black's move." << endl; }
    else{ cout << "It is white's move." << endl; }
  if(castlingOptions=="-"){ cout << "It is not possible to castle." << endl; }
    else{ cout << "The castling options are: " << castlingOptions << endl; }
  if(enPassant=="-"){ cout << "En passant is not available." << endl; }
    else{ cout << "En passant is available." << endl; }
}
