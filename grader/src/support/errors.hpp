#pragma once

#include <stdexcept>

namespace fenkit {

// The command was called wrongly. Exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The kit or the machine failed, not the student. Never a score, never cached. Exit code 2.
struct GraderFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Ctrl-C or a kill. Not a std::exception, so that no handler turns it into a result.
struct Interrupted {
  int signal;  // 0 if only one Job was stopped.
};

}  // namespace fenkit
