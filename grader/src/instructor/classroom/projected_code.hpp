// Prepares a student's code for the projector, so that it does not say whose it is.
#pragma once

#include <set>

#include "assignment/assignment.hpp"

namespace fenkit {

// The words that anyone's code for this assignment may have, without case or accents.
std::set<std::string> commonWordsOf(const Assignment& assignment);

// Those lines, from 1, without comments, which is where people sign, and without blank lines.
std::string excerptOf(const std::string& source, size_t firstLine, size_t lastLine);

// Turns each word of any of `names` into "name", also within an identifier. A common word stays,
// unless it stands beside another word of the same name: to blank it would tell what the name is.
std::string withoutNames(const std::string& code, const Strings& names,
                         const std::set<std::string>& commonWords);

}  // namespace fenkit
