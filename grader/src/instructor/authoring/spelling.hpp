// How a graded text is written in each kind of file, and how to exchange it there.
#pragma once

#include "support/files.hpp"

namespace fenkit {

// The new text for each old one. A text that stays is given too, so that no shorter one is found
// inside it.
using Rewording = std::map<std::string, std::string>;

struct Rewritten {
  std::string text;
  size_t changes = 0;
};

// `path`, from the top of the kit, says what kind of file `text` is. Throws a UsageError if a new
// text cannot be written where the old one stands.
Rewritten rewritten(const std::string& path, const std::string& text, const Rewording& rewording);

}  // namespace fenkit
