// The values that the regex lab tries a pattern on.
#pragma once

#include "position.hpp"

namespace fenkit::demo {

struct LabValue {
  std::string text;
  bool isValid = false;     // The reference's verdict.
  bool isFeatured = false;  // Always on the screen: every valid value, and the telling near misses.
};

// For kCastling or kEnPassant. The likelier a mistake, the earlier it comes.
const std::vector<LabValue>& labValues(Field field);

}  // namespace fenkit::demo
