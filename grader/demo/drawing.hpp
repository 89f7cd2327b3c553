// The styles of `fenkit show`.
#ifndef FENKIT_DEMO_DRAWING_HPP
#define FENKIT_DEMO_DRAWING_HPP

#include <string>

#include "reading.hpp"

namespace demo {

enum class Style { kBoard, kPipes, kUnicode, kSvg };

// `reading` has no fault. Only kUnicode has colour.
std::string draw(const Reading& reading, Style style, bool useColor);

}  // namespace demo

#endif
