#pragma once

#include "assignment/assignment.hpp"
#include "instructor/authoring/spelling.hpp"

namespace fenkit {

// `before` is one of `texts`, or its name, or else a part of one or more of them. Throws a
// UsageError if it is none of those, or if `after` could not be graded.
Rewording chooseRewording(const std::map<std::string, std::string>& texts,
                          const std::string& before, const std::string& after);

// Changes all of the assignment's files that have an old text, or none. Gives the number of
// places in each.
std::map<std::string, size_t> rewordKit(const fs::path& home, const Rewording& rewording);

}  // namespace fenkit
