#pragma once

#include <stdexcept>

#include "assignment/assignment.hpp"
#include "intake/upload.hpp"

namespace fenkit {

// The upload holds none of the assignment's required files. The text says what it does hold.
struct NoFiles : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A student's work as one flat folder of UTF-8 files, under the assignment's names.
struct Submission {
  Files files;           // Every file of the assignment, and the student's own besides.
  Strings otherSources;  // Those of `files` that are linked only if the others need them.
  Repairs repairs;
  Files pathsInUpload = {};  // Of those of `files` that were handed in, by name.

  void addDoubt(const std::string& sentence) { addOnce(repairs, {Repair::Kind::Doubt, sentence}); }
  Strings doubts() const { return sentencesOf(repairs, Repair::Kind::Doubt); }
};

// Throws NoFiles, or a Refusal where two files are equally likely.
Submission findSubmission(const Upload& upload, const Assignment& assignment);
// For files that were never uploaded, such as the reference.
Submission findSubmission(const Files& sources, const Assignment& assignment);

// The files that `submission` was made from, with the bytes and the paths that the student gave
// them, less any folder around them all. They give the same submission again.
Files filesAsWritten(const Upload& upload, const Submission& submission);

}  // namespace fenkit
