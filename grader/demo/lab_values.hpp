// The values that the regex lab tries a pattern on.
#ifndef FENKIT_DEMO_LAB_VALUES_HPP
#define FENKIT_DEMO_LAB_VALUES_HPP

#include <string>
#include <vector>

#include "position.hpp"

namespace demo {

struct LabValue {
  std::string text;
  bool isValid = false;     // The reference's verdict.
  bool isFeatured = false;  // Always on the screen: every valid value, and the telling near misses.
};

// For kCastling or kEnPassant. The likelier a mistake, the earlier it comes.
const std::vector<LabValue>& labValues(Field field);

}  // namespace demo

#endif
