// Boils a compiler's or linker's text down to what a student needs.
#pragma once

#include "assignment/catalogue.hpp"
#include "judge/record.hpp"

namespace fenkit {

// The library's inner names mean nothing to a student.
std::string withPlainTypeNames(const std::string& text);

Place placeIn(const Files& files, const std::string& file, size_t line, size_t column = 0);

// The line on which its first match ends, comments aside.
std::optional<Place> placeOfMatch(const Pattern& pattern, const Files& files);

// The first error, at the student's own line where there is one.
BuildError explainBuildError(const std::string& messages, const Files& studentFiles,
                             const Files& allFiles, const Catalogue& catalogue);

struct Warning {
  Place place;
  Mistake mistake;
  std::optional<size_t> reach;  // How many lines below its own it can make fail, if any line.
};

// Those in a student's file that the catalogue finds useful.
std::vector<Warning> usefulWarnings(const std::string& messages, const Files& studentFiles,
                                    const Catalogue& catalogue);

}  // namespace fenkit
