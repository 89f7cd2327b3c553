// The zip that Canvas, Moodle and Brightspace take to give each student a file.
#pragma once

#include "instructor/lms/roster.hpp"

namespace fenkit {

bool takesFeedbackZip(const Roster& roster);

// `texts` is by Handin::feedbackPath. The same texts always give the same bytes.
std::string feedbackZip(const Roster& roster, const Files& texts);

}  // namespace fenkit
