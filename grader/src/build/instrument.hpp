// Adds calls of the harness to a student's source, to find what the sanitizers cannot.
#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

struct SourceLine {
  std::string file;
  size_t line;
};

// Among the harness's files. It must come before a source from withValueChecks().
constexpr const char* kValueChecksHeader = "fenkit_value_checks.hpp";

// Reading a variable or a field that has no value yet then stops the program. Lines keep their
// numbers.
Files withValueChecks(Files files);

// A run that traces marks then gives the index in `loops` of the loop that it does not leave.
Files withLoopMarks(Files files, std::vector<SourceLine>& loops);

}  // namespace fenkit
