// The known mistakes, from grader/assignment/mistakes/. docs/reference.md explains each key.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "assignment/assignment.hpp"

namespace fenkit {

// Recognises a mistake by how a program behaves. Every condition that is given must hold.
struct MistakeRule {
  std::string name;
  std::string explanation;

  // Which failed cases it explains.
  Strings steps;
  Strings tags;
  std::optional<Pattern> ending;  // Without it, only cases that finished.
  Strings channels;
  std::optional<Pattern> expected;
  std::optional<Pattern> actual;
  std::optional<Pattern> printed;  // Searched in stdout and stderr.
  // With any of these three, expected and actual must come out equal.
  std::vector<std::pair<Pattern, std::string>> rewrites;
  Strings ignored;
  bool onStderr = false;

  // What else must be so.
  Strings allOf;   // It explains every case with these tags; "*" is any tag.
  Strings noneOf;  // No case with these tags fails.
  std::optional<Pattern> source;
  bool firstFailure = false;
};

// Recognises a compiler's or linker's message.
struct MessageRule {
  std::string name;
  std::string explanation;  // May use $1 for a group of `message`.
  Pattern message;
  std::optional<Pattern> line;  // Of the student's source.
};

// In each list, the first rule that fits wins.
struct Catalogue {
  std::vector<MistakeRule> mistakes;
  std::vector<MessageRule> errors;
  std::vector<MessageRule> warnings;
};

Catalogue loadCatalogue(const Assignment& assignment);

}  // namespace fenkit
