// What the drivers for ChessGame share. The headers come in the client's order.
#ifndef FENKIT_GAME_DRIVER_HPP
#define FENKIT_GAME_DRIVER_HPP

#include <iostream>
#include <string>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"
#include "fenkit_driver.hpp"

namespace game_driver {

// A missing getMessage() or what() is for the exception step to punish, so the other will do here.
template <typename Error>
auto messageOf(Error& error, int /*preferred*/) -> decltype(std::string(error.getMessage())) {
  return error.getMessage();
}

template <typename Error>
std::string messageOf(Error& error, long /*second best*/) {
  return error.what();
}

template <typename Error>
auto whatOf(Error& error, int /*preferred*/) -> decltype(std::string(error.what())) {
  return error.what();
}

template <typename Error>
std::string whatOf(Error& error, long /*second best*/) {
  return error.getMessage();
}

// Makes games from a case's inputs.
using Use = void (*)(const char* const*);

inline std::string outcomeOf(Use use, const char* const* inputs, bool asksWhat) {
  try {
    use(inputs);
    return "does not throw";
  } catch (InvalidFenException& error) {
    return fenkit::inQuotes("throws", asksWhat ? whatOf(error, 0) : messageOf(error, 0));
  }
}

// Turns a Use into a driver's function.
template <Use Function, bool AsksWhat = false>
std::string answer(const char* const* inputs) {
  return outcomeOf(Function, inputs, AsksWhat);
}

}  // namespace game_driver

#endif
