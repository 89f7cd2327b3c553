// Finds the kit's parts from the running program, so that an installed copy can be moved.
#pragma once

#include "support/files.hpp"

namespace fenkit {

fs::path programFolder();

// Another of the kit's programs, in a build folder or an install.
std::optional<fs::path> findKitProgram(const std::string& name);

// The tree that has fenkit's own files: grader/cpp/, grader/web/ and grader/packaging/.
fs::path fenkitRoot();

// The tree that has the assignment: $FENKIT_HOME, or else fenkitRoot().
fs::path kitHome();

}  // namespace fenkit
