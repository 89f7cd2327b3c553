#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <stdio.h>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

ChessGame::ChessGame(const std::string& fen) {
  Scanner sc(fen);
  pieces=sc.next();
  activeColor=sc.next()[0];
  castlingOptions=sc.next();
  enPassant=sc.next();
  /* errors go here */
}

void ChessGame::printBoard() const {
  Scanner sc(pieces);
  sc.useDelimiter("/");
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
}
