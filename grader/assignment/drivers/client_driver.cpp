// The real client, one board a case, so that a crash costs only that board.
#include <iostream>
#include <string>

#define main clientMain
#include "ChessGameClient.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main
#include "fenkit_driver.hpp"

namespace client_driver {

std::string clientBoard(const char* const* inputs) {
  tryBoard(inputs[0]);
  return "";
}

std::string wholeClient(const char* const* /*inputs*/) {
  clientMain();
  return "";
}

std::string oneBoard(const char* const* inputs) {
  try {
    std::string fen = inputs[0];
    ChessGame game(fen);
    game.printBoard();
  } catch (InvalidFenException& error) {
    std::cerr << error.getMessage() << std::endl;
  }
  return "";
}

const fenkit::Offer offers[] = {
    {"client-board", clientBoard}, {"whole-client", wholeClient}, {"one-board", oneBoard}};

}  // namespace client_driver
