// Runs the reference solution. Every verdict and every printed board of the demo comes from here.
#ifndef FENKIT_DEMO_REFERENCE_HPP
#define FENKIT_DEMO_REFERENCE_HPP

#include <optional>
#include <string>

namespace demo::reference {

// The message that ChessGame throws for `fen`, if it throws.
std::optional<std::string> refusal(const std::string& fen);

// These two borrow std::cout: while they run, no other thread may call them or print.
// `fen` must be valid.
std::string printBoard(const std::string& fen);
std::string asciiArt(std::string fen);

}  // namespace demo::reference

#endif
