// Gets the FEN out of what a person pasted. ChessGame itself takes none of these forms.
#pragma once

#include "characters.hpp"

namespace fenkit::demo {

struct Pasted {
  std::string fen;  // Its only white space is the plain space.
  Strings notes;    // One sentence for each kind of change.
};

Pasted cleanUp(std::string_view pasted);

// Does `text` hold PGN's [FEN "..."]?
bool hasFenTag(std::string_view text);

}  // namespace fenkit::demo
