// Students' names: as typed, as folders, and in a roster.
#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// With single spaces and composed accents. Throws an HttpError that says why it is no name.
std::string tidyName(const std::string& typed);

// The name itself, but for what a file system or `grade-class` would read as something else.
std::string folderNameFor(const std::string& name);

// A name on each line, or a sheet with a header, as an LMS exports it. Throws a UsageError.
Strings readNameList(const fs::path& file);

}  // namespace fenkit
