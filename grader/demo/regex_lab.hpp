// Tries a pattern from the class with Boost.Regex, just as their own program would.
#ifndef FENKIT_DEMO_REGEX_LAB_HPP
#define FENKIT_DEMO_REGEX_LAB_HPP

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lab_values.hpp"
#include "text.hpp"

namespace demo {

constexpr std::size_t kLongestPattern = 200;  // Characters.

enum class RegexCall { kMatch, kSearch };

struct Trial {
  const LabValue* value = nullptr;
  std::optional<Span> match;  // Nothing if the pattern refuses the value.
};

struct LabResult {
  std::string problem;                   // Why nothing was matched, or empty.
  std::optional<std::size_t> problemAt;  // The character at which Boost gave up.
  std::string hint;                      // For a pattern that was typed as C++ source.
  std::vector<Trial> trials;
};

// Forks, so no other thread may be using Boost.Regex.
LabResult tryPattern(TextView pattern, Field field, RegexCall call);

}  // namespace demo

#endif
