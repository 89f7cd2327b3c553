// What a rule's `with` can name. Each gives the values that @ takes for one match, and none if
// the match is not to be edited.
#pragma once

#include "mend/clues.hpp"
#include "mend/slips.hpp"
#include "mend/source_file.hpp"

namespace fenkit {

struct Found {
  const Slips& slips;
  const SourceFiles& files;
  const Clues& clues;
  const SourceFile& file;
  Span span;
  Span literal;      // The inside of the one that it is in, if it is in one.
  std::string text;  // Of the match.
  std::string name;  // Its first group that holds anything, or else all of it.
};

using Filler = Strings (*)(const Found&);
using Fillers = std::map<std::string, Filler>;

const Fillers& layoutFillers();
const Fillers& nameFillers();
const Fillers& textFillers();

Strings fillerNames();
Filler fillerNamed(const std::string& name);

// For a filler that only chooses among matches.
inline Strings onlyIf(bool wanted) {
  return wanted ? Strings{""} : Strings{};
}

}  // namespace fenkit
