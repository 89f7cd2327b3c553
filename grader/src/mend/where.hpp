// A mend as a student gets it: the line and what to look at, never the mended line.
// report/mend_report.hpp has the text.
#pragma once

#include "mend/mend.hpp"

namespace fenkit {

struct Spot {
  Place place;
  std::string kind;
  std::string look;
};

struct Where {
  std::vector<Spot> spots;      // The lines of a mend, if one was found,
  int score = 0;                // and what it reaches.
  std::vector<Place> suspects;  // Otherwise the lines that only failing cases ran.
};

// As seekMend(), but by the visible cases alone.
Where whereToLook(Grader& grader, const Submission& submission, const Record& record);

// The record, with `mend` (whose edits have `look` instead of `after`) and `suspects`.
Json whereJson(const Record& record, const Where& where);

}  // namespace fenkit
