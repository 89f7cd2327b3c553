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

  size_t size() const { return std::max(span.size, text.size()); }
};

using Changes = std::vector<Change>;

enum class Purpose { Build, Behaviour, Verify };

// Each once, at its least cost, and in the same order on every machine.
Changes changesIn(const SourceFiles& files, const Slips& slips, const Clues& clues,
                  Purpose purpose);

// Nothing if it changes nothing, or more than one line.
std::optional<Change> changeAt(const SourceFile& file, Span span, std::string text,
                               const Slip& slip, int cost);

// The text of `within`, which must hold the change, once that is made.
std::string changedText(const SourceFile& file, const Change& change, Span within);

const SourceFile& fileNamed(const SourceFiles& files, const std::string& name);

}  // namespace fenkit
