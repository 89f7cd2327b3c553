// The kinds of small edit, from grader/cpp/slips.toml.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "support/files.hpp"
#include "support/pattern.hpp"

namespace fenkit {

// From here on, an edit drops code, and so may only hide a fault.
constexpr int kCostOfDropping = 4;

struct Slip {
  std::string name;
  std::string look;  // What to look at. It never says what to write.
};

// One way to make an edit of some kind.
struct SlipRule {
  enum class Scope { Code, Source, Literal, Text, Pattern };

  Slip slip;
  Scope scope;
  Pattern find;
  Strings put;
  std::string with;              // Names what gives the values for @ in `put`.
  std::optional<Pattern> error;  // With it, the rule is only for code that does not build.
  int cost;                      // From 0, nearly always a slip, to kCostOfDropping.
  bool together;                 // Also tried on all of a line's matches at once.
  bool anywhere;                 // Its line may be far from the compiler's error.
  bool verify;
};

struct Slips {
  std::vector<SlipRule> rules;
  Slip fixIt;
  std::map<std::string, Strings> namesByHeader;
};

// Throws a GraderFault that says what is wrong in the file.
Slips parseSlips(std::string_view bytes, const std::string& fileName);
// fenkit's own, read once.
const Slips& usualSlips();

}  // namespace fenkit
