// Says where and why the reference refused a FEN. It explains a verdict, and never gives one.
#pragma once

#include "characters.hpp"
#include "position.hpp"

namespace fenkit::demo {

struct Fault {
  std::string message;    // The assignment's.
  std::string reason;     // In plain words.
  Span place;             // In the FEN. For something that is missing, it lies past the end.
  Field field = kPieces;  // The one that is wrong, or the first that is missing.
  bool isMissing = false;
};

Fault explain(std::string_view fen, const std::string& message);

bool isValidRank(std::string_view rank);

}  // namespace fenkit::demo
