#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// Runs a program that the user talks to, in `folder`, with no sandbox and no limits. It gets the
// terminal, and Ctrl-C, until it ends. Gives its exit code, as a shell would.
int runOnTerminal(const Strings& command, const fs::path& folder, const Strings& moreEnvironment);

}  // namespace fenkit
