#pragma once

#include "assignment/table.hpp"

namespace fenkit {

// A way in which two texts that differ can still be alike.
struct Likeness {
  std::vector<std::pair<Pattern, std::string>> rewrites;
  bool anyCase = false;
  bool anyLineOrder = false;
  bool anyCharacterOrder = false;

  bool isSet() const { return !rewrites.empty() || anyCase || anyLineOrder || anyCharacterOrder; }
  // Equal for texts that are alike.
  std::string reduced(std::string text) const;
};

// From the keys `rewrite` and `ignore`.
Likeness readLikeness(const Table& table);

}  // namespace fenkit
