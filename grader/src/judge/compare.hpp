#pragma once

#include "assignment/fitted_cases.hpp"
#include "judge/record.hpp"
#include "run/outcome.hpp"

namespace fenkit {

// With their line feeds, so that a missing last one is a difference.
std::vector<std::string_view> linesOf(std::string_view text);

// The part of a channel that `call` judges.
std::string judgedText(const Outcome& outcome, Channel channel, const Call& call);

// Unless `strict`, without spaces and carriage returns at line ends. Answers stay as they are.
std::string forgiven(const std::string& text, Channel channel, bool strict);

struct Mismatch {
  Channel channel;
  std::string expected;
  std::string actual;
};

// In the first channel that differs. Nothing if the case did not run to its end.
std::optional<Mismatch> findMismatch(const Case& test, const Outcome& outcome, bool strict);

// Takes time in proportion to the texts, and gives a few short lines however long they are.
Difference describe(const Mismatch& mismatch);

// For a call that judges only the first `lines` of stdout, or the last if negative. It shows the
// part of `printed` that lines up best with `expected`, even if that is longer or shorter.
Difference describePart(const std::string& expected, const std::string& printed, int lines);

}  // namespace fenkit
