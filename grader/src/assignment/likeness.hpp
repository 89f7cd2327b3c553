#pragma once

#include <functional>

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

// From the keys `rewrite` and `ignore`. Each pattern goes through `filledIn`.
Likeness readLikeness(
    const Table& table,
    const std::function<std::string(const std::string&)>& filledIn = std::identity());

}  // namespace fenkit
