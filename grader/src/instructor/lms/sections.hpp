// Tells a folder for each section from a folder for each student.
#pragma once

#include "instructor/lms/roster.hpp"

namespace fenkit {

// `folders` has a student for each folder or archive of `items`, in their order. Gives the students
// inside them if those are sections, and otherwise `folders`.
Roster withSections(Roster folders, const Items& items, Download& download,
                    const Assignment& assignment);

}  // namespace fenkit
