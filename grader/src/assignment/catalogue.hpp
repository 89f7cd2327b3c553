// The known mistakes, from the assignment's mistakes/ and then fenkit's own.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "assignment/assignment.hpp"

namespace fenkit {

struct Rule {
  std::string name;
  std::string explanation;
  std::string place;      // Its file and its number there, which no other rule has.
  bool isCommon = false;  // It comes with fenkit, not with the assignment.
  Strings examples;       // Tiny faulty sources that it must name.
  std::string onlyWith;   // The one compiler that gives its message, or empty.
};

// Recognises a mistake by how a program behaves. Every condition that is given must hold.
struct MistakeRule : Rule {
  // Which failed cases it explains.
  Strings steps;
  Strings tags;
  Strings accepts;  // With either of these two: only an invalid input of such a tag that is
  Strings refuses;  // accepted, or a valid one that gets its own step's refusal.
  std::optional<Pattern> ending;  // Without it, only cases that finished.
  Strings channels;
  std::optional<Pattern> expected;
  std::optional<Pattern> actual;
  std::optional<Pattern> printed;  // Searched in stdout and stderr.
  // With either of these two, expected and actual must come out alike.
  Likeness likeness;
  bool onStderr = false;
  bool onlyAfterOthers = false;

  // What else must be so.
  Strings allOf;   // It explains every case with these tags; "*" is any tag.
  Strings noneOf;  // No case with these tags fails.
  std::optional<Pattern> source;
  bool firstFailure = false;
  std::optional<Pattern> line;  // The student's line at which the case stopped.
  bool goesFirst = false;       // Its evidence is certain, so it is tried before the others.
  std::optional<Pattern> at;    // Its match, or else that of `source`, ends on the faulty line.
};

// Recognises a compiler's or linker's message. Its explanation may use $1 for a group.
struct MessageRule : Rule {
  Pattern message;
  std::optional<Pattern> line;  // Of the student's source.
  // With this, a warning explains a failure on its line, or up to so many lines below.
  std::optional<size_t> reach;
  bool keepsSuggestion = false;  // Otherwise the compiler's "did you mean" is left out.
  std::string elsewhere = {};    // A pattern, with $1, for the line that $line stands for.
};

// In each list, the first rule that fits wins.
struct Catalogue {
  std::vector<MistakeRule> mistakes;
  std::vector<MessageRule> errors;
  std::vector<MessageRule> warnings;
};

Catalogue loadCatalogue(const Assignment& assignment);
// Without the assignment's rules.
Catalogue loadCommonCatalogue(const Assignment& assignment);

}  // namespace fenkit
