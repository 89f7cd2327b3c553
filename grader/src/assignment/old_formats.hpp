// The only code that knows the assignment's files of format 1.
#pragma once

#include <string>

namespace fenkit {

constexpr int kAssignmentFormat = 2;

// A file of an assignment of that format, as one of the current format that means the same.
// `path` is from the kit's home.
std::string inCurrentFormat(int format, const std::string& path, const std::string& text);

}  // namespace fenkit
