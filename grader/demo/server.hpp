// `fenkit demo`: serves the page to this computer, and answers what is typed into it.
#pragma once

#include <ostream>

namespace fenkit::demo {

// Prints the address to `out` and serves until the process ends. Port 0 is any free one.
// Throws a UsageError if it cannot listen.
void serve(int port, std::ostream& out, std::ostream& err);

}  // namespace fenkit::demo
