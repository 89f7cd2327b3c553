#pragma once

#include "assignment/assignment.hpp"
#include "judge/record.hpp"
#include "run/outcome.hpp"

namespace fenkit {

// The part of a channel that `call` judges.
std::string judgedText(const Outcome& outcome, Channel channel, const Call& call);

// Unless `strict`, without spaces and carriage returns at line ends. Answers stay as they are.
std::string forgiven(const std::string& text, Channel channel, bool strict);

struct Mismatch {
  Channel channel;
  std::string expected;
  std::string actual;
};

// In the first channel that differs.
std::optional<Mismatch> findMismatch(const Case& test, const Call& call, const Outcome& outcome,
                                     bool strict);

// Takes time in proportion to the texts, and gives a few short lines however long they are.
Difference describe(const Mismatch& mismatch);

}  // namespace fenkit
