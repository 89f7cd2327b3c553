// What the drivers for ChessGame share. The headers come in the client's order.
#ifndef FENKIT_GAME_DRIVER_HPP
#define FENKIT_GAME_DRIVER_HPP

#include <iostream>
#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include "fenkit_driver.hpp"

namespace game_driver {

// A missing getMessage() is for the exception step to punish, so what() will do here.
template <typename Error>
auto messageOf(Error& error, int /*preferred*/) -> decltype(std::string(error.getMessage())) {
  return error.getMessage();
}

template <typename Error>
std::string messageOf(Error& error, long /*second best*/) {
  return error.what();
}

// Turns `Use`, which makes games from a case's inputs, into a driver's function.
template <void (*Use)(const char* const*)>
std::string answer(const char* const* inputs) {
  try {
    Use(inputs);
    return "does not throw";
  } catch (InvalidFenException& error) {
    return fenkit::inQuotes("throws", messageOf(error, 0));
  }
}

}  // namespace game_driver

#endif
