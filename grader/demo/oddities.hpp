// Finds what a well-formed FEN says that no game of chess could. The assignment checks none of it.
#pragma once

#include "position.hpp"

namespace fenkit::demo {

// `fields` are those of a FEN that the reference accepts.
Strings findOddities(const std::vector<Cell>& cells, const Strings& fields);

}  // namespace fenkit::demo
