// `fenkit demo`: serves the page to this computer, and answers what is typed into it.
#ifndef FENKIT_DEMO_SERVER_HPP
#define FENKIT_DEMO_SERVER_HPP

#include <ostream>

namespace demo {

// Prints the address to `out` and serves until the process ends. Port 0 is any free one.
// Throws std::runtime_error if it cannot listen.
void serve(int port, std::ostream& out, std::ostream& err);

}  // namespace demo

#endif
