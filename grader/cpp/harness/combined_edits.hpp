// What a program calls in which many edits are combined: see grader/src/mend/edit_combiner.hpp.
#pragma once

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "fenkit_protocol.hpp"

namespace fenkit::combined_edits {

inline char* marks = nullptr;  // In the shared memory, so that they outlast a crash.
inline unsigned statementsLeft = protocol::kMaxStatements;

}  // namespace fenkit::combined_edits

// NOLINTBEGIN(misc-definitions-in-headers): only the harness includes this.
extern "C" {

unsigned fenkitEdit = 0;

void fenkitRan(unsigned mark) {
  using namespace fenkit::combined_edits;
  if (marks != nullptr && mark < fenkit::protocol::kMarks) {
    marks[mark] = 1;
  }
  if (statementsLeft-- == 0) {
    // The search counts the edits that take real time, and this one has not.
    std::raise(fenkitEdit == 0 ? SIGXCPU : SIGUSR2);
  }
}

// `table` is an edit's number and its string, and so on, each ended by a NUL.
const char* fenkitString(const char* table, const char* original) {
  while (fenkitEdit != 0 && *table != '\0') {
    const char* string = table + std::strlen(table) + 1;
    if (std::strtoul(table, nullptr, 10) == fenkitEdit) {
      return string;
    }
    table = string + std::strlen(string) + 1;
  }
  return original;
}
}
// NOLINTEND(misc-definitions-in-headers)
