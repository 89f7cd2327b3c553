// A mend as the record holds it. The search for one is in mend/.
#pragma once

#include "support/json.hpp"
#include "support/text.hpp"

namespace fenkit {

struct Record;

// One line of the student's code, changed.
struct Edit {
  std::string file;
  size_t line = 0;  // In the file as it was handed in.
  std::string kind;
  std::string before;      // The whole line.
  std::string after;       // What takes its place: nothing, a line, or two.
  std::string look = {};   // What to look at, without the answer.
  Strings steps = {};      // Those that it makes pass, or build.
  std::string cause = {};  // What was wrong, in plain words.
};

// Edits that have been built and run, and the score that they reach.
struct Mend {
  int score = 0;
  std::vector<Edit> edits;
  // If not, it may only fit the cases, so it earns no credit and is not called the cause.
  bool proven = true;
  size_t editCount = edits.size();  // One edit that is made on many lines counts once.
  int extraCredit = 0;
  bool compiles = true;  // If not, its score is with the lines of the other errors set aside.
};

// Sets `mend`. A proven one becomes the cause of each step that it makes pass.
void addMend(Record& record, const std::optional<Mend>& mend);

// NOLINTBEGIN(readability-identifier-naming): the library names these.
void to_json(Json& json, const Mend& mend);
void from_json(const Json& json, Mend& mend);
// NOLINTEND(readability-identifier-naming)

}  // namespace fenkit
