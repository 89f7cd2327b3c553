// The values that the regex lab tries a pattern on: those of the grader's visible cases.
#pragma once

#include "position.hpp"

namespace fenkit::demo {

struct LabValue {
  std::string text;
  bool isValid = false;
  bool isFeatured = false;  // Always on the screen: every valid value, and a few of each fault.
};

// For kCastling or kEnPassant.
const std::vector<LabValue>& labValues(Field field);

}  // namespace fenkit::demo
