// `fenkit show`: draws each FEN, or says what is wrong with it.
#ifndef FENKIT_DEMO_SHOW_HPP
#define FENKIT_DEMO_SHOW_HPP

#include <ostream>
#include <streambuf>
#include <string>
#include <vector>

#include "drawing.hpp"

namespace demo {

struct ShowOptions {
  std::vector<std::string> arguments;  // The FEN, whole or in parts. With none, it reads `input`.
  Style style = Style::kBoard;
  bool asJson = false;
  bool useColor = false;
};

// Returns whether every FEN was valid. Throws std::runtime_error if there was none, or if it
// cannot read or write.
bool show(const ShowOptions& options, std::streambuf& input, std::ostream& out, std::ostream& err);

}  // namespace demo

#endif
