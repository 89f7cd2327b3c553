#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// Each is made from its allow-list in grader/packaging/. Nothing that is not listed gets in.
Files handoutFiles(const Assignment& assignment);
Files gradescopeFiles(const Assignment& assignment);

// Writes all of `files` or none. With `force` it replaces an earlier handout, and nothing else.
void publishFolder(const fs::path& folder, const Files& files, bool force);

}  // namespace fenkit
