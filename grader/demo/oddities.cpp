#include "oddities.hpp"

#include <fmt/format.h>

namespace fenkit::demo {
namespace {

using Oddities = Strings;

const char* sideName(bool white) {
  return white ? "White" : "Black";
}

void checkKings(const std::vector<Cell>& cells, Oddities& found) {
  for (const char king : {'K', 'k'}) {
    const auto count = std::count_if(cells.begin(), cells.end(),
                                     [king](const Cell& cell) { return cell.symbol == king; });
    if (count != 1) {
      found.push_back(fmt::format("{} has {} kings.", sideName(isWhite(king)), count));
    }
  }
}

void checkPawns(const std::vector<Cell>& cells, Oddities& found) {
  for (const Cell& cell : cells) {
    const std::string square = squareName(cell.square);
    if ((cell.symbol == 'P' || cell.symbol == 'p') && (square[1] == '1' || square[1] == '8')) {
      found.push_back(fmt::format("A pawn is on {}, where no pawn can stand.", square));
      return;
    }
  }
}

void checkCastling(const std::vector<Cell>& cells, const std::string& rights, Oddities& found) {
  for (const char right : rights) {
    std::string missing;
    if (symbolOn(cells, rookHome(right)) != (isWhite(right) ? 'R' : 'r')) {
      missing = "no rook on " + squareName(rookHome(right));
    }
    if (symbolOn(cells, kingHome(right)) != (isWhite(right) ? 'K' : 'k')) {
      missing += missing.empty() ? "no king on " : " and no king on ";
      missing += squareName(kingHome(right));
    }
    if (!missing.empty()) {
      found.push_back(fmt::format("'{}' lets {} castle, but {} has {}.", right,
                                  sideName(isWhite(right)), sideName(isWhite(right)), missing));
    }
  }
}

void checkEnPassant(const std::vector<Cell>& cells, const std::string& target, bool whiteToMove,
                    Oddities& found) {
  const bool whiteMoved = target[1] == '3';
  const char pawn = whiteMoved ? 'P' : 'p';
  const std::string pawnSquare{target[0], whiteMoved ? '4' : '5'};
  if (whiteMoved == whiteToMove) {
    found.push_back(fmt::format("En passant on rank {} goes with {} to move.", target[1],
                                sideName(!whiteMoved)));
  } else if (symbolOn(cells, squareNamed(pawnSquare)) != pawn) {
    found.push_back(fmt::format("En passant on {} needs a {} on {}, and there is none.", target,
                                pieceName(pawn), pawnSquare));
  }
}

}  // namespace

Strings findOddities(const std::vector<Cell>& cells, const Strings& fields) {
  Oddities found;
  checkKings(cells, found);
  checkPawns(cells, found);
  if (fields[kCastling] != "-") {
    checkCastling(cells, fields[kCastling], found);
  }
  if (fields[kEnPassant] != "-") {
    checkEnPassant(cells, fields[kEnPassant], fields[kActiveColor] == "w", found);
  }
  return found;
}

}  // namespace fenkit::demo
