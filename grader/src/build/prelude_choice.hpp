// A precompiled header must not change what compiles. So a source gets one only if it includes
// all of that header anyway, and then the one difference is order: the student's code above the
// last of those #includes sees more than it should. That opening is checked on its own.
#pragma once

#include <functional>

#include "assignment/assignment.hpp"

namespace fenkit {

struct PreludeChoice {
  const Prelude* prelude = nullptr;
  // Sources made of the opening, the cheaper first. One of them must compile. None if the source
  // has no code up there.
  Strings openings;
};

// `systemUses` tells whether a name occurs in the system's headers, where a macro could act.
PreludeChoice choosePrelude(const std::string& source, const Files& files,
                            const std::vector<Prelude>& preludes,
                            const std::function<bool(const std::string&)>& systemUses);

}  // namespace fenkit
