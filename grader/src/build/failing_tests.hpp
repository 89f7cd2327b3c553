// A test that does not compile with a submission must cost only itself.
#pragma once

#include "assignment/assignment.hpp"
#include "build/diagnostics.hpp"

namespace fenkit {

// Rewrites each function of the program's test files that `errors` blame, so that it fails any test
// that calls it, with the error as the message. False if that cannot help: the fault is in the
// student's own files or in no test, or no test would be left.
bool disableFailingTests(Program& program, const std::string& errors, const Files& studentFiles);

std::optional<Diagnostic> firstErrorIn(const Files& studentFiles, const std::string& errors);

}  // namespace fenkit
