// Turns the kinds of slip into edits to try.
#pragma once

#include "mend/clues.hpp"
#include "mend/slips.hpp"
#include "mend/source_file.hpp"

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
  std::vector<Change> elsewhere = {};  // Those of its habit that are made with it, all after it.

  size_t size() const { return std::max(span.size, text.size()); }
};

using Changes = std::vector<Change>;

enum class Purpose { Build, Behaviour, Verify };

// Each once, at its least cost, and in the same order on every machine.
Changes changesIn(const SourceFiles& files, const Slips& slips, const Clues& clues,
                  Purpose purpose);

// For code that does not build: where the indentation shows a brace to be missing or spare.
Changes braceChanges(const SourceFiles& files);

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
