#include <string>

#include "fenkit_driver.hpp"

std::string shout(std::string text);

static std::string call(const char* const* inputs) {
  return shout(inputs[0]);
}

static const fenkit::Offer offer("shout", call);
