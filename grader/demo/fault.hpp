// Says where and why the reference refused a FEN. It explains a verdict, and never gives one.
#ifndef FENKIT_DEMO_FAULT_HPP
#define FENKIT_DEMO_FAULT_HPP

#include <string>

#include "position.hpp"
#include "text.hpp"

namespace demo {

struct Fault {
  std::string message;    // The assignment's.
  std::string reason;     // In plain words.
  Span place;             // In the FEN. For something that is missing, it lies past the end.
  Field field = kPieces;  // The one that is wrong, or the first that is missing.
  bool isMissing = false;
};

Fault explain(TextView fen, const std::string& message);

bool isValidRank(TextView rank);

}  // namespace demo

#endif
