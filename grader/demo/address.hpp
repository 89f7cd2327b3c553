// Finds a FEN in a web address, and undoes the ways in which addresses spell it.
#pragma once

#include "characters.hpp"

namespace fenkit::demo {

bool isAddress(std::string_view text);

// The FEN in the `fen` parameter or the path of `address`, decoded.
std::optional<std::string> fenInAddress(std::string_view address);

// Turns %2F and its like back into characters.
std::string decodePercents(std::string_view text);

}  // namespace fenkit::demo
