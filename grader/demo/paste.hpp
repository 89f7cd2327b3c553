// Gets the FEN out of what a person pasted. ChessGame itself takes none of these forms.
#ifndef FENKIT_DEMO_PASTE_HPP
#define FENKIT_DEMO_PASTE_HPP

#include <string>
#include <vector>

#include "text.hpp"

namespace demo {

struct Pasted {
  Text fen;                        // Its only white space is the plain space.
  std::vector<std::string> notes;  // One sentence for each kind of change.
};

Pasted cleanUp(TextView pasted);

}  // namespace demo

#endif
