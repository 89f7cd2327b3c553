#pragma once

#include "judge/record.hpp"

namespace fenkit {

// The text of results.json: a test for each step, with extra credit on top of the maximum.
std::string gradescopeResults(const Record& record);

}  // namespace fenkit
