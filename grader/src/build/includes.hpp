#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// Does `source` use the preprocessor in a way that reading its lines cannot follow?
bool hidesItsIncludes(const std::string& code);

// `roots`, and the others of `files` that they include. A compile is shown only these, so a key
// made of them covers all that it could read. Where in doubt, that is every file.
Files reachableFrom(const Strings& roots, const Files& files);

}  // namespace fenkit
