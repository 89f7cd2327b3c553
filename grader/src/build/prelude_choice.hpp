// Every C++ source is compiled after a prelude: the standard headers that a library might bring in
// unasked, and the large libraries that the source includes anyway. So no grade depends on which
// headers a version of a library includes, and all of that can be precompiled.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// Among the assignment's files for the fast path.
constexpr const char* kStandardHeaders = "standard_headers.hpp";

// The first whose `needs` the source all includes. The last prelude needs nothing.
const Prelude& choosePrelude(const std::string& source, const Files& files,
                             const std::vector<Prelude>& preludes);

// A header that declares what the prelude's precompiled header does.
std::string plainPrelude(const Prelude& prelude);

// A prelude can break a right source only by way of a name that both declare. This gives a small
// source that compiles after the prelude only if there is no such name. It is empty where the
// source's `errors` show that already.
std::string nameClashTest(const Files& files, const Prelude& prelude, const std::string& errors);

}  // namespace fenkit
