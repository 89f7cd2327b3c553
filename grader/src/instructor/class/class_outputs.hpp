// Writes a graded class to its folder, and says what to do with the files.
#pragma once

#include "instructor/class/graded_class.hpp"
#include "instructor/class/output_folder.hpp"

namespace fenkit {

// Every file and folder that the two below may write. `book` may be null.
Strings outputNames(const GradedClass& graded, const Gradebook* book);

// The import file and the feedback. Gives the lines that say what to upload, and in which order.
std::string writeUploads(GradedClass& graded, const Gradebook* book, Replace replace,
                         History& history, OutputFolder& out);

// grades.csv, results.json and report.html.
void writeResults(const GradedClass& graded, OutputFolder& out);

// For the terminal: which files were made for the instructor, moved or removed, and where the
// report is.
std::string textOnFiles(const Strings& made, const Strings& removed, const OutputFolder& out);

}  // namespace fenkit
