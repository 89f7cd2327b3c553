#include <string>

#include "fenkit_driver.hpp"

std::string chant(const std::string& word, const std::string& gap, int times);

static std::string call(const char* const* inputs) {
  return chant(inputs[0], inputs[1], std::stoi(inputs[2]));
}

static const fenkit::Offer offer("chant", call);
