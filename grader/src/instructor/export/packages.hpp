#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// Each is made from its allow-list in grader/packaging/. Nothing that is not listed gets in.
Files handoutFiles(const Assignment& assignment);
Files gradescopeFiles(const Assignment& assignment);

// The assignment's own part of the handout, as it stands in the kit.
Files publicFiles(const Assignment& assignment);

// Throws a UsageError if publishFolder() would.
void requireRoomForHandout(const fs::path& folder, bool force);

// Writes all of `files` or none. With `force` it replaces an earlier handout, and nothing else.
void publishFolder(const fs::path& folder, const Files& files, bool force);

}  // namespace fenkit
