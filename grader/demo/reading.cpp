#include "reading.hpp"

#include "oddities.hpp"
#include "paste.hpp"
#include "reference.hpp"

namespace fenkit::demo {
namespace {

void judge(Reading& reading, const std::string& fen) {
  if (const auto message = reference::refusal(fen)) {
    reading.fault = explain(fen, *message);
  }
}

void runChessGame(Reading& reading) {
  judge(reading, reading.fen);
  if (!reading.fault) {
    reading.output = reference::printBoard(reading.fen);
    reading.oddities =
        findOddities(reading.cells, {reading.field(kPieces), reading.field(kActiveColor),
                                     reading.field(kCastling), reading.field(kEnPassant)});
  }
}

// That program trusts its input, so ChessGame checks the first field for it.
void runAsciiArt(Reading& reading) {
  judge(reading, reading.fields.empty() ? "" : fenWith(kPieces, reading.field(kPieces)));
  if (reading.fault) {
    return;
  }
  reading.output = reference::asciiArt(reading.field(kPieces));
  const auto message = reference::refusal(reading.fen);
  if (message && reading.fields.size() > 1) {
    reading.oddities.push_back("Only the first field is drawn. Of the rest, ChessGame says: " +
                               *message);
  }
}

}  // namespace

Reading readFen(std::string_view pasted, Program program) {
  Pasted clean = cleanUp(pasted);
  Reading reading;
  reading.program = program;
  reading.fen = std::move(clean.fen);
  reading.repairs = std::move(clean.notes);
  reading.fields = wordsOf(reading.fen);
  if (!reading.fields.empty()) {
    reading.cells = layOut(reading.fields[kPieces].of(reading.fen));
  }
  if (program == Program::kChessGame) {
    runChessGame(reading);
  } else {
    runAsciiArt(reading);
  }
  return reading;
}

Reading readingOfLongLine() {
  Reading reading;
  const std::string reason = "The limit is " + countOf(kLongestLine, "character") +
                             ". A FEN has about 60, and each goes on a line of its own.";
  reading.fault = Fault{"Error, the line is too long.", reason, {}};
  return reading;
}

}  // namespace fenkit::demo
