// One record of all that the demo knows about a FEN. The terminal, JSON and the page render it.
#ifndef FENKIT_DEMO_READING_HPP
#define FENKIT_DEMO_READING_HPP

#include <optional>
#include <string>
#include <vector>

#include "fault.hpp"
#include "position.hpp"
#include "text.hpp"

namespace demo {

// Which of the assignment's two programs reads the FEN.
enum class Program { kChessGame, kAsciiArt };

struct Reading {
  Program program = Program::kChessGame;
  Text fen;                           // Cleaned up.
  std::vector<std::string> repairs;   // What the cleaning changed.
  std::vector<std::string> oddities;  // What is well-formed, yet not chess.
  std::vector<Span> fields;
  std::vector<Cell> cells;
  std::optional<Fault> fault;
  std::string output;  // What the program prints, if there is no fault.

  std::string field(Field which) const { return printable(fields.at(which).of(fen)); }
};

Reading readFen(TextView pasted, Program program = Program::kChessGame);

// Stands for a line of more than kLongestLine characters, which nobody reads.
Reading readingOfLongLine();

}  // namespace demo

#endif
