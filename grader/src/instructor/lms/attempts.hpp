// Tells a student's newer work from their older.
#pragma once

#include "instructor/lms/roster.hpp"

namespace fenkit {

// Each item with the name that the student gave it.
using AttemptFiles = std::vector<std::pair<const Item*, std::string>>;
using Attempts = std::map<Moment, AttemptFiles>;

Handin handinFrom(const AttemptFiles& files);

// Which of the assignment's files are in there, also inside archives. Nothing if some of it cannot
// be read, since then anything could be.
std::optional<std::set<std::string>> assignmentFilesIn(const Handin& handin,
                                                       const Assignment& assignment);

// Takes the newest attempt that has any of the assignment's files, and says what that leaves out.
// Gives that attempt's time. The work itself dates from the first attempt with the same files.
Moment takeNewest(const Attempts& attempts, const Assignment& assignment, Handin& handin);

}  // namespace fenkit
