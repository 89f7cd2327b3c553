// Finds a FEN in a web address, and undoes the ways in which addresses spell it.
#ifndef FENKIT_DEMO_ADDRESS_HPP
#define FENKIT_DEMO_ADDRESS_HPP

#include <optional>

#include "text.hpp"

namespace demo {

bool isAddress(TextView text);

// The FEN in the `fen` parameter or the path of `address`, decoded.
std::optional<Text> fenInAddress(TextView address);

// Turns %2F and its like back into characters.
Text decodePercents(TextView text);

}  // namespace demo

#endif
