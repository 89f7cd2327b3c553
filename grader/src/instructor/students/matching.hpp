// Joins the download and the gradebook. It never picks among several whom a row could mean.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// Those in the download, and then one for each other row of `book`, which may be null. They point
// to each other and into `book`.
std::vector<Student> matchStudents(const Roster& roster, const Gradebook* book,
                                   const Policy& policy);

}  // namespace fenkit
