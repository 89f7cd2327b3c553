// For an LMS whose download has every attempt.
#pragma once

#include "lms/roster.hpp"

namespace fenkit {

// Each item with the name that the student gave it.
using AttemptFiles = std::vector<std::pair<const Item*, std::string>>;
// By "2026-03-02 17:05:11".
using Attempts = std::map<std::string, AttemptFiles>;

// Takes the newest attempt that has files, and lists a repair where that loses something.
void takeNewest(const Attempts& attempts, Handin& handin);

}  // namespace fenkit
