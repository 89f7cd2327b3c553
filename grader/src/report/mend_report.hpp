// Mends as text: a diff for the instructor, and where to look for the student.
#pragma once

#include "mend/where.hpp"
#include "report/text_report.hpp"

namespace fenkit {

// The score that the mend reaches and its diff, or that none was found.
std::string mendReport(const Record& record, const TextStyle& style);

// What the search comes to, in a sentence or two. A list of the suspects may follow it.
std::string whereConclusion(const Record& record, const Where& where);

// `folder` goes before each file's name, as the student would type it.
std::string whereReport(const Record& record, const Where& where, const std::string& folder = "");

}  // namespace fenkit
