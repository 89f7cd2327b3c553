// The styles of `fenkit show`.
#pragma once

#include "reading.hpp"

namespace fenkit::demo {

enum class Style { kBoard, kPipes, kUnicode, kSvg };

// `reading` has no fault. Only kUnicode has colour.
std::string draw(const Reading& reading, Style style, bool useColor);

}  // namespace fenkit::demo
