#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace fenkit {

enum class Ending {
  Finished,
  Exception,  // One escaped. The detail is "TYPE: what()".
  Crash,      // The detail is the sanitizer's finding, or the signal.
  Exit,
  ReadsInput,
  Leak,      // It finished, but did not free all that it allocated.
  NotBuilt,  // The detail is the compiler's text.
  // Limits. After one of these, the rest of the step is skipped.
  Timeout,
  StepTimeout,  // Every case of the step gets this one, so it does not matter how far it got.
  ReadsForever,
  NotStarted,
  Stalled,
  Flood,
  Memory,
  Processes,
  Skipped,
};

// As the catalogue's `ending` patterns see it: "exception", "reads-input".
const char* nameOf(Ending ending);

inline bool isLimit(Ending ending) {
  return ending >= Ending::Timeout;
}

// What a submission did with one case. It was never told what is expected.
struct Outcome {
  Ending ending = Ending::Skipped;
  std::string detail;
  std::string answer;
  std::string out;
  std::string err;
  std::string both;  // From a second run, with stderr sent to stdout, if the order is judged.
  Strings stack;     // Addresses in the program where it crashed or last threw, innermost first.
  std::vector<size_t> marks;  // If they were traced: all that a process ran, on its last outcome.

  bool finished() const { return ending == Ending::Finished; }
};

// For an exception that the harness caught, whose description is in the detail.
void tidyException(Outcome& outcome);

// Reads how a process ended from its wait status and the end of what it wrote to `report`.
// The sanitizer's or library's report is cut off `report`.
void explainDeath(int waitStatus, std::string& report, Outcome& outcome);

}  // namespace fenkit
