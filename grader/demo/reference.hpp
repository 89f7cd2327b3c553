// Runs the reference solution. Every verdict and every printed board of the demo comes from here.
#pragma once

#include <optional>
#include <string>

namespace fenkit::demo::reference {

// The message that ChessGame throws for `fen`, if it throws.
std::optional<std::string> refusal(const std::string& fen);

// These two borrow std::cout: while they run, no other thread may call them or print.
// `fen` must be valid.
std::string printBoard(const std::string& fen);
std::string asciiArt(std::string fen);

}  // namespace fenkit::demo::reference
