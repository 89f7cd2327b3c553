#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <stdio.h>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

ChessGame::ChessGame(const std::string& fen) {
  Scanner sc(fen);
  try {
    pieces=sc.next();
    std::string col=sc.next();
    castlingOptions=sc.next();
    enPassant=sc.next();
  } catch(NoSuchElementException& e) {
    throw InvalidFenException("Error, missing fields.");
  }
  if(col!="w"&&col!="b") throw InvalidFenException("Error, active color is invalid.");
  activeColor=col[0];
  boost::regex a("-|K?Q?k?q?");
  boost::regex b("-|[a-h]3|[a-h]6");
  if(!boost::regex_match(castlingOptions,a)) throw InvalidFenException("Error, castling is invalid.");
  if(!boost::regex_match(enPassant,b)) throw InvalidFenException("Error, en passant is invalid.");
}

void ChessGame::printBoard() const {
  Scanner sc(pieces);
  sc.useDelimeter("/");
  while(sc.hasNext()){
    std::string s=sc.next();
    int x=0; /* column */
    for(int i=0;i<(int)s.size();i++){
      int n=1;
      char ch=s[i];
      if(isdigit(ch)){ n=ch-'0'; ch='.'; }
      for(int j=0;j<n;j++){
        if(x>0) printf(" ");
        printf("%c",ch);
        x++;
      }
    }
    printf("\n");
  }
  if(activeColor=='w') printf("It is white's move.\n");
  else printf("It is black's move.\n");
  if(castlingOptions=="-") printf("It is not possible to castle.\n");
  else printf("The castling options are %s\n",castlingOptions.c_str());
  if(enPassant=="-") printf("En passant is not available.\n");
  else printf("En passant is available.\n");
}
