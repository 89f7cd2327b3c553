// Finds what a well-formed FEN says that no game of chess could. The assignment checks none of it.
#ifndef FENKIT_DEMO_ODDITIES_HPP
#define FENKIT_DEMO_ODDITIES_HPP

#include <string>
#include <vector>

#include "position.hpp"

namespace demo {

// `fields` are those of a FEN that the reference accepts.
std::vector<std::string> findOddities(const std::vector<Cell>& cells,
                                      const std::vector<std::string>& fields);

}  // namespace demo

#endif
