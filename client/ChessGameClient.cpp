// Tries your ChessGame on nine boards. It should print desired_output.txt.
#include <iostream>
#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"

const std::string SAMPLE_BOARDS[] = {
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w -",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 k - -",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w KQk- -",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w - k3",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w - a9",
    "2r1brk1/1p5p/p1nQ3P/2N2pq1/3P4/2P2p2/P4PP1/2R1R1K1 w - -",
    "r2q1rk1/5pbp/2n1p1p1/p7/Pp1PpB2/1NP4P/1P3PP1/R2Q1RK1 b - -",
    "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3",
};

const std::string RULE_OF_DASHES = "-----------------------------";

// `fen` is a copy and `error` is not const, so that this works even if you leave out a const.
static void tryBoard(std::string fen) {
  std::cout << fen << std::endl;
  try {
    ChessGame game(fen);
    game.printBoard();
  } catch (InvalidFenException& error) {
    std::cerr << error.getMessage() << std::endl;
  }
  std::cout << RULE_OF_DASHES << std::endl;
}

int main() {
  std::cout << RULE_OF_DASHES << std::endl;
  for (const std::string& fen : SAMPLE_BOARDS) {
    tryBoard(fen);
  }
  return 0;
}
