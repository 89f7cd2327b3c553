// Part of the harness. For a source from withLoopMarks(), it keeps a mark on the loop that has gone
// round most often, of those that have not been left.
#pragma once

#include "combined_edits.hpp"

namespace fenkit::endless_loops {

constexpr long kFewestTurns = 100;  // Fewer may just be waiting for something inside them.

inline const long* mostTurns = nullptr;
inline unsigned marked = 0;

inline void mark(const long* turns, unsigned loop) {
  if (combined_edits::marks != nullptr && loop < protocol::kMarks) {
    combined_edits::marks[marked] = 0;
    combined_edits::marks[loop] = turns != nullptr ? 1 : 0;
    mostTurns = turns;
    marked = loop;
  }
}

}  // namespace fenkit::endless_loops

// NOLINTBEGIN(misc-definitions-in-headers): only the harness includes this.
extern "C" int fenkitTurn(long* turns, unsigned loop) {
  using namespace fenkit::endless_loops;
  if (++*turns > (mostTurns != nullptr ? *mostTurns : kFewestTurns)) {
    mark(turns, loop);
  }
  return 0;
}

extern "C" void fenkitLeaveLoop(const long* turns) {
  using namespace fenkit::endless_loops;
  if (turns == mostTurns) {
    mark(nullptr, marked);
  }
}
// NOLINTEND(misc-definitions-in-headers)
