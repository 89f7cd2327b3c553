// The kinds of small edit, from grader/cpp/slips.toml.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "support/files.hpp"
#include "support/pattern.hpp"

namespace fenkit {

// An edit that drops a statement only switches code off, so it serves `verify` alone.
constexpr int kCostOfDropping = 4;

struct Slip {
  std::string name;
  std::string look;       // What to look at. It never says what to write.
  std::string cause;      // What was wrong, for whoever sees the edit too.
  bool onlyText = false;  // In a statement that prints, it changes no logic.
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
  bool everywhere;               // It is a habit: made on many lines, it is one edit.
  bool guess;                    // It makes the code build by guessing what was meant.
  bool anywhere;                 // Its line may be far from the compiler's error.
  bool verify;
};

struct Slips {
  std::vector<SlipRule> rules;
  std::map<std::string, Slip> kinds;
  std::map<std::string, Strings> namesByHeader;

  const Slip& named(const std::string& name) const { return kinds.at(name); }
};

// Throws a GraderFault that says what is wrong in the file.
Slips parseSlips(std::string_view bytes, const std::string& fileName);
// fenkit's own, read once.
const Slips& usualSlips();

}  // namespace fenkit
