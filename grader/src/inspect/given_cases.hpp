// Runs cases without the harness: in one ordinary process, which tools can follow to its end.
#pragma once

#include "run/session.hpp"

namespace fenkit {

// To link with a driver, and the file that it reads in its working folder.
constexpr const char* kGivenCasesSource = "fenkit_given_cases.cpp";
constexpr const char* kGivenCasesFile = "fenkit_cases";

std::string givenCasesSource();
std::string givenCasesFile(const std::vector<Request>& requests);

}  // namespace fenkit
