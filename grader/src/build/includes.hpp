#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// `roots`, and the others of `files` that they include. A compile is shown only these, so a key
// made of them covers all that it could read. Where in doubt, that is every file.
Files reachableFrom(const Strings& roots, const Files& files);

}  // namespace fenkit
