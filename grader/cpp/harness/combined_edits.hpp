// What a program calls in which many edits are combined: see grader/src/mend/edit_combiner.hpp.
#pragma once

#include <csignal>
#include <cstdint>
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
  // A loop asks for the same few again and again.
  static struct {
    const char* table;
    unsigned edit;
    const char* string;
  } answers[61];
  auto& known = answers[reinterpret_cast<uintptr_t>(table) % 61];
  if (known.table != table || known.edit != fenkitEdit) {
    known = {table, fenkitEdit, nullptr};
    while (fenkitEdit != 0 && *table != '\0' && known.string == nullptr) {
      const char* string = table + std::strlen(table) + 1;
      known.string = std::strtoul(table, nullptr, 10) == fenkitEdit ? string : nullptr;
      table = string + std::strlen(string) + 1;
    }
  }
  return known.string != nullptr ? known.string : original;
}
}
// NOLINTEND(misc-definitions-in-headers)
