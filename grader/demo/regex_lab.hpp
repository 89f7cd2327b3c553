// Tries a pattern from the class with Boost.Regex, just as their own program would.
#pragma once

#include "position.hpp"
#include "support/json.hpp"

namespace fenkit::demo {

constexpr size_t kLongestPattern = 200;  // Characters.

enum class RegexCall { kMatch, kSearch };

// Gives the LabResult of page/types.js. It forks, so no other thread may be using Boost.Regex.
Json tryPattern(const std::string& pattern, Field field, RegexCall call);

}  // namespace fenkit::demo
