// Cuts the reading of a FEN into the steps that a teacher walks through.
#pragma once

#include "reading.hpp"

namespace fenkit::demo {

enum class Mood { kQuestion, kWorking, kPassed, kThrown };

// The part of the output that a step adds. All that comes before it is there already.
struct Printed {
  size_t line = 0;
  Span columns;
};

// A step is a whole picture, and does not depend on the steps before it.
struct Step {
  Mood mood = Mood::kWorking;
  std::string title;
  std::string detail;
  bool startsStage = false;     // The up and down keys stop here.
  Span focus;                   // The characters of the FEN that light up.
  std::vector<Square> squares;  // The squares that light up with them.
  std::optional<Field> field;   // The one that is being worked on.
  size_t fieldsTaken = 0;
  std::vector<Field> passed;
  std::optional<size_t> squaresUnfolded;  // While the board is being printed.
  Printed printed;
};

// The first step asks the question, and the last gives the answer.
std::vector<Step> walkThrough(const Reading& reading);

}  // namespace fenkit::demo
