#include "game_driver.hpp"

namespace constructor_driver {

void construct(const char* const* inputs) {
  std::string fen = inputs[0];
  ChessGame game(fen);
}

const fenkit::Offer offers[] = {{"construct", game_driver::answer<construct>},
                                {"construct-what", game_driver::answer<construct, true>}};

}  // namespace constructor_driver
