#pragma once

#include "support/text.hpp"

namespace fenkit {

// Something that was done to an upload so that it could be graded.
struct Repair {
  enum class Kind {
    Read,      // A file was found elsewhere, renamed or converted.
    Ignored,   // Something that the grade does not need was left out.
    Supplied,  // A stub or another source made up for what was missing.
    Doubt,     // A choice that may have cost points, and deserves a human's look.
  };
  Kind kind;
  std::string sentence;

  bool operator==(const Repair&) const = default;
};

using Repairs = std::vector<Repair>;

// Of all of them, or only of those of one kind.
Strings sentencesOf(const Repairs& repairs);
Strings sentencesOf(const Repairs& repairs, Repair::Kind kind);

}  // namespace fenkit
