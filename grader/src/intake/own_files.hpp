// Brings in the headers and sources that a student has added to the assignment's.
#pragma once

#include "intake/source_index.hpp"
#include "intake/submission.hpp"

namespace fenkit {

// `namesByPath` has the files that are in `submission` already, and `home` is their folder. Since a
// submission is flat, this also rewrites each #include to the name that its file has there.
void addOwnFiles(const SourceIndex& index, const Assignment& assignment, const std::string& home,
                 const Files& namesByPath, Submission& submission);

}  // namespace fenkit
