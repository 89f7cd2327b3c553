// What a rule's `with` can name. Each gives the values that @ takes for one match, and none if
// the match is not to be edited.
#pragma once

#include "mend/clues.hpp"
#include "mend/slips.hpp"
#include "syntax/source_file.hpp"

namespace fenkit {

struct RuleMatch {
  const Slips& slips;
  const SourceFiles& files;
  const Clues& clues;
  const SourceFile& file;
  Span span;
  Span literal;      // The inside of the one that it is in, if it is in one.
  std::string text;  // Of the match.
  std::string name;  // Its first group that holds anything, or else all of it.
};

using ValueSource = Strings (*)(const RuleMatch&);
using ValueSources = std::map<std::string, ValueSource>;

const ValueSources& bracketValues();
const ValueSources& nameValues();
const ValueSources& textValues();

// For a source that only chooses among matches.
inline Strings onlyIf(bool wanted) {
  return wanted ? Strings{""} : Strings{};
}

// Null if there is none. That with no name takes every match.
inline ValueSource valueSourceNamed(const std::string& name) {
  for (const ValueSources* sources : {&bracketValues(), &nameValues(), &textValues()}) {
    if (sources->contains(name)) {
      return sources->at(name);
    }
  }
  return name.empty() ? +[](const RuleMatch&) { return onlyIf(true); } : nullptr;
}

}  // namespace fenkit
