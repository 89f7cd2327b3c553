// `fenkit show`: draws each FEN, or says what is wrong with it.
#pragma once

#include <ostream>
#include <streambuf>

#include "drawing.hpp"

namespace fenkit::demo {

struct ShowOptions {
  Strings arguments;  // The FEN, whole or in parts. With none, it reads `input`.
  Style style = Style::kBoard;
  bool asJson = false;
  bool useColor = false;
};

// Returns whether every FEN was valid. Throws std::runtime_error if there was none, or if it
// cannot read or write.
bool show(const ShowOptions& options, std::streambuf& input, std::ostream& out, std::ostream& err);

}  // namespace fenkit::demo
