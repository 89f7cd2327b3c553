#pragma once

#include "judge/record.hpp"

namespace fenkit {

// A suite called `name`, with a test case for each step.
std::string junitXml(const Record& record, const std::string& name);

}  // namespace fenkit
