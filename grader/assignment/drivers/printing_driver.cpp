// What a constructor prints is for the fields step to punish, so it is forgotten here.
#include "game_driver.hpp"

namespace printing_driver {

void printAlone(ChessGame& game) {
  fenkit::forgetOutput();
  game.printBoard();
}

void print(const char* const* inputs) {
  std::string fen = inputs[0];
  ChessGame game(fen);
  printAlone(game);
}

void printAgain(const char* const* inputs) {
  std::string fen = inputs[0];
  ChessGame game(fen);
  game.printBoard();
  printAlone(game);
}

void printOlder(const char* const* inputs) {
  std::string fen = inputs[0];
  std::string otherFen = inputs[1];
  ChessGame game(fen);
  ChessGame other(otherFen);
  printAlone(game);
}

void printNewer(const char* const* inputs) {
  std::string fen = inputs[0];
  std::string otherFen = inputs[1];
  ChessGame other(otherFen);
  ChessGame game(fen);
  other.printBoard();
  printAlone(game);
}

const fenkit::Offer offers[] = {{"print", game_driver::answer<print>},
                                {"print-again", game_driver::answer<printAgain>},
                                {"print-older", game_driver::answer<printOlder>},
                                {"print-newer", game_driver::answer<printNewer>}};

}  // namespace printing_driver
