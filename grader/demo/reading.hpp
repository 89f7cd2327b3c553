// One record of all that the demo knows about a FEN. The terminal, JSON and the page render it.
#pragma once

#include "characters.hpp"
#include "fault.hpp"
#include "position.hpp"

namespace fenkit::demo {

// Which of the assignment's two programs reads the FEN.
enum class Program { kChessGame, kAsciiArt };

struct Reading {
  Program program = Program::kChessGame;
  std::string fen;   // Cleaned up.
  Strings repairs;   // What the cleaning changed.
  Strings oddities;  // What is well-formed, yet not chess.
  std::vector<Span> fields;
  std::vector<Cell> cells;
  std::optional<Fault> fault;
  std::string output;  // What the program prints, if there is no fault.

  std::string field(Field which) const { return std::string(fields.at(which).of(fen)); }
};

Reading readFen(std::string_view pasted, Program program = Program::kChessGame);

constexpr size_t kLongestLine = 4096;  // Characters.

// Stands for a line of more than kLongestLine characters, which nobody reads.
Reading readingOfLongLine();

}  // namespace fenkit::demo
