#include "game_driver.hpp"

namespace constructor_driver {

void construct(const char* const* inputs) {
  std::string fen = inputs[0];
  ChessGame game(fen);
}

const fenkit::Offer offer("construct", game_driver::answer<construct>);

}  // namespace constructor_driver
