// Turns the kinds of slip into edits to try.
#pragma once

#include "mend/clues.hpp"
#include "mend/slips.hpp"
#include "syntax/source_file.hpp"

namespace fenkit {

// An edit within one line, which has not been tried yet.
struct Change {
  std::string file;
  size_t line = 0;
  Span span;         // In the file: just the bytes that differ.
  std::string text;  // What takes their place.
  const Slip* slip = nullptr;
  int cost = 0;
  bool anywhere = false;
  bool changesLogic = false;           // Then only hidden cases can show that it is right.
  std::string habit = {};              // If not empty, changes that share it are one edit.
  std::vector<Change> elsewhere = {};  // The other parts of the same edit, all after this one.

  size_t size() const { return std::max(span.size, text.size()); }
  bool correctsAText() const { return cost == 0 && !changesLogic && slip->onlyText; }
  bool isMove() const { return habit.empty() && !elsewhere.empty(); }
  // From its start to the end of its last part, if all are in one file.
  Span reach() const {
    return {span.at, (elsewhere.empty() ? span : elsewhere.back().span).end() - span.at};
  }
};

using Changes = std::vector<Change>;

enum class Purpose { Build, Behaviour, Verify };

// Each once, at its least cost, and in the same order on every machine.
Changes changesIn(const SourceFiles& files, const Slips& slips, const Clues& clues,
                  Purpose purpose);

// For code that does not build: where the indentation shows a brace to be missing or spare.
Changes braceChanges(const SourceFiles& files);

// For code that does not build, just declarations that are in too small a block.
Changes movesIn(const SourceFiles& files, const Clues& clues);

int distanceOf(const Change& change, const LineDistances& distances);
// Changes are tried in this order, from 0.
int rankOf(const Change& change, const LineDistances& distances);

// Does it make a test that can never be true, or a statement that does nothing, as in `j < j`?
bool switchesCodeOff(const SourceFile& file, const Change& change);

// Nothing if it changes nothing, or more than one line.
std::optional<Change> changeAt(const SourceFile& file, Span span, std::string text,
                               const Slip& slip, int cost);

// The text of `within`, which must hold the change, once that is made.
std::string changedText(const SourceFile& file, const Change& change, Span within);

const SourceFile& fileNamed(const SourceFiles& files, const std::string& name);

}  // namespace fenkit
