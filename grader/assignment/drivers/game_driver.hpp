// What the drivers for ChessGame share. The headers come in the client's order.
#ifndef FENKIT_GAME_DRIVER_HPP
#define FENKIT_GAME_DRIVER_HPP

#include <iostream>
#include <string>
#include <type_traits>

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

// Does that way of asking give back the text that the exception was made with?
template <typename Error, bool AsksWhat>
bool givesItsText() {
  if constexpr (std::is_constructible_v<Error, const char*>) {
    Error error("Oops");
    return (AsksWhat ? whatOf(error, 0) : messageOf(error, 0)) == "Oops";
  }
  return true;
}

// For a refusal whose getMessage() was not right. A class that can give back no message at all is
// for the exception step to punish, so assignment.toml takes the last answer for any refusal.
inline std::string secondOpinionOn(InvalidFenException& error) {
  static const bool whatWorks = fenkit::holdsWithoutCrash(givesItsText<InvalidFenException, true>);
  if (whatWorks) {
    return fenkit::inQuotes("throws", whatOf(error, 0));
  }
  static const bool getMessageWorks =
      fenkit::holdsWithoutCrash(givesItsText<InvalidFenException, false>);
  return getMessageWorks ? fenkit::inQuotes("throws", messageOf(error, 0))
                         : "throws an InvalidFenException";
}

// Makes games from a case's inputs.
using Use = void (*)(const char* const*);

inline std::string outcomeOf(Use use, const char* const* inputs, bool isSecondTry) {
  try {
    use(inputs);
    return "does not throw";
  } catch (InvalidFenException& error) {
    return isSecondTry ? secondOpinionOn(error) : fenkit::inQuotes("throws", messageOf(error, 0));
  }
}

// Turns a Use into a driver's function.
template <Use Function, bool IsSecondTry = false>
std::string answer(const char* const* inputs) {
  return outcomeOf(Function, inputs, IsSecondTry);
}

}  // namespace game_driver

#endif
