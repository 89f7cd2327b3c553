#pragma once

#include <utility>

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// What an edit may draw on besides the student's own code. None of it is secret.
struct Clues {
  std::string firstError;  // Empty if the code builds.
  Strings blamedNames;     // Those that the compiler's errors quote.
  Files given;
  std::vector<std::pair<std::string, std::string>> misprints;  // A line as it is, and should be.
  std::string characters;  // From the parts of failing cases that matter.
  Strings alphabets;       // For each failing step, the characters that its valid inputs use.
};

}  // namespace fenkit
