#include "intake/repair.hpp"

namespace fenkit {

Strings sentencesOf(const Repairs& repairs) {
  Strings sentences;
  for (const Repair& repair : repairs) {
    sentences.push_back(repair.sentence);
  }
  return sentences;
}

Strings sentencesOf(const Repairs& repairs, Repair::Kind kind) {
  Repairs chosen = repairs;
  std::erase_if(chosen, [&](const Repair& repair) { return repair.kind != kind; });
  return sentencesOf(chosen);
}

}  // namespace fenkit
