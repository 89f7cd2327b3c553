// What the projector page is given. page/types.js describes it.
#pragma once

#include "reading.hpp"
#include "support/json.hpp"

namespace fenkit::demo {

// The page with its prepared boards, as one file. Only a live one, which has the server behind it,
// offers the FEN box and the regex lab.
std::string lessonPage(bool isLive);

// A reading with its steps.
Json boardJson(const Reading& reading);

Json spanJson(Span span);

}  // namespace fenkit::demo
