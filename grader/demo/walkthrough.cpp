#include "walkthrough.hpp"

#include <fmt/format.h>

#include <array>

namespace fenkit::demo {
namespace {

constexpr std::array<const char*, kFieldCount> kFieldSubjects{"the pieces", "the side to move",
                                                              "castling", "en passant"};
constexpr size_t kColumnsPerSquare = 2;  // Both programs print ". " or "| ".

std::string castlingMeaning(const std::string& rights) {
  const auto sides = [&](char king, char queen) {
    const bool kingside = rights.find(king) != std::string::npos;
    if (rights.find(queen) != std::string::npos) {
      return kingside ? "on both sides" : "queenside";
    }
    return kingside ? "kingside" : "on neither side";
  };
  return rights == "-" ? "'-' means that nobody may castle."
                       : fmt::format("'{}': White may castle {}, and Black {}.", rights,
                                     sides('K', 'Q'), sides('k', 'q'));
}

class Walk {
 public:
  explicit Walk(const Reading& walked) : reading(walked), output(splitLines(walked.output)) {}

  std::vector<Step> run() {
    ask();
    if (takeFields() && checkFields()) {
      printRanks();
      printStatus();
      finish();
    }
    return steps;
  }

 private:
  bool isArt() const { return reading.program == Program::kAsciiArt; }

  // Adds a step that keeps the progress of the one before it.
  Step& add(Mood mood, const std::string& title, const std::string& detail, Span focus = {}) {
    Step step;
    step.mood = mood;
    step.title = title;
    step.detail = detail;
    step.focus = focus;
    if (!steps.empty()) {
      const Step& before = steps.back();
      step.fieldsTaken = before.fieldsTaken;
      step.passed = before.passed;
      step.printed = {before.printed.line,
                      {before.printed.columns.end, before.printed.columns.end}};
    }
    return steps.emplace_back(step);
  }

  std::vector<Square> squaresFrom(Span span) const {
    std::vector<Square> squares;
    for (const Cell& cell : reading.cells) {
      if (cell.source >= span.start && cell.source < span.end) {
        squares.push_back(cell.square);
      }
    }
    return squares;
  }

  std::vector<Square> squaresNamedBy(Field field) const {
    std::vector<Square> squares;
    const std::string value = reading.field(field);
    if (field == kEnPassant && value != "-") {
      squares.push_back(squareNamed(value));
    } else if (field == kCastling && value != "-") {
      for (const char right : value) {
        squares.insert(squares.end(), {kingHome(right), rookHome(right)});
      }
    }
    return squares;
  }

  std::string meaningOf(Field field) const {
    const std::string value = reading.field(field);
    if (field == kPieces) {
      return "Eight ranks of eight squares. This check is extra credit.";
    }
    if (field == kActiveColor) {
      return fmt::format("'{}' means that {} moves next.", value, value == "w" ? "White" : "Black");
    }
    if (field == kCastling) {
      return castlingMeaning(value);
    }
    return value == "-"
               ? "'-' means that there is no en passant square."
               : fmt::format("'{}' is the square that a pawn has just passed over.", value);
  }

  void ask() {
    add(Mood::kQuestion, isArt() ? "What will it print?" : "A board or an exception?",
        isArt() ? "The ASCII-art program draws the first field between bars."
                : "What will the program print for this FEN?")
        .startsStage = true;
  }

  void throwAt(const Fault& fault, const std::string& title) {
    Step& step = add(Mood::kThrown, title, fault.reason, fault.place);
    step.startsStage = true;
    step.field = fault.field;
    step.squares = squaresFrom(fault.place);
  }

  bool takeFields() {
    if (reading.fault && reading.fault->place.length() == 0) {
      add(Mood::kThrown, "This is too long to read", reading.fault->reason).startsStage = true;
      return false;
    }
    const size_t wanted = isArt() ? 1 : size_t{kFieldCount};
    for (size_t i = 0; i < std::min(wanted, reading.fields.size()); i++) {
      const Span span = reading.fields[i];
      Step& step = add(Mood::kWorking, fmt::format("The Scanner takes field {}", i + 1),
                       i == kPieces ? "Everything up to the first space is for the pieces."
                                    : fmt::format("{} is for {}. Nothing is checked yet.",
                                                  quote(span.of(reading.fen)), kFieldSubjects[i]),
                       span);
      step.startsStage = i == 0;
      step.field = static_cast<Field>(i);
      step.fieldsTaken = i + 1;
    }
    if (reading.fault && reading.fault->isMissing) {
      throwAt(*reading.fault, "The Scanner has no next field: throw");
      return false;
    }
    if (reading.fields.size() > wanted) {
      add(Mood::kWorking, "The rest is ignored",
          isArt() ? "The drawing needs only the first field."
                  : "Real FENs end in two move counters. ChessGame never asks for them.",
          {reading.fields[wanted].start, reading.fen.size()});
    }
    return true;
  }

  // In the order of the reference.
  bool checkFields() {
    for (const Field field : {kActiveColor, kCastling, kEnPassant, kPieces}) {
      const std::string title = fmt::format("Check {}: ", kFieldSubjects[field]);
      if (reading.fault && reading.fault->field == field) {
        throwAt(*reading.fault, title + "throw");
        return false;
      }
      if (!isArt()) {
        Step& step = add(Mood::kPassed, title + "pass", meaningOf(field), reading.fields[field]);
        step.startsStage = field == kActiveColor;
        step.field = field;
        step.squares = squaresNamedBy(field);
        step.passed.push_back(field);
      }
    }
    return true;
  }

  void printSymbol(size_t at, size_t row) {
    const char symbol = reading.fen[at];
    const std::vector<Square> squares = squaresFrom({at, at + 1});
    const std::string first = squareName(squares.front());
    std::string title;
    std::string detail;
    if (isPiece(reading.fen[at])) {
      title = fmt::format("'{}' is a {} on {}", symbol, pieceName(symbol), first);
      detail =
          fmt::format("A letter prints as itself. {} letters are {}'s.",
                      isWhite(symbol) ? "Capital" : "Small", isWhite(symbol) ? "White" : "Black");
    } else {
      title = fmt::format("'{}' unfolds into {}", symbol, countOf(squares.size(), "empty square"));
      detail =
          fmt::format("It prints {}, for {}.", countOf(squares.size(), isArt() ? "blank" : "dot"),
                      squares.size() == 1 ? first : first + " to " + squareName(squares.back()));
    }
    Step& step = add(Mood::kWorking, title, detail, {at, at + 1});
    step.field = kPieces;
    step.squares = squares;
    step.squaresUnfolded = squares.back() + 1;
    step.printed = {row,
                    {squares.front() % kBoardSide * kColumnsPerSquare,
                     (squares.back() % kBoardSide + 1) * kColumnsPerSquare}};
  }

  void printRanks() {
    const std::vector<Span> ranks = partsOf(reading.fields[kPieces].of(reading.fen), '/');
    for (size_t row = 0; row < ranks.size(); row++) {
      Step& step = add(Mood::kWorking, fmt::format("Next is rank {}", kBoardSide - row),
                       fmt::format("{} comes {}.",
                                   row == 0 ? "Slashes separate the ranks. First"
                                            : "A slash starts a new line. Then",
                                   quote(ranks[row].of(reading.fen))),
                       ranks[row]);
      step.startsStage = true;
      step.field = kPieces;
      step.squares = squaresFrom(ranks[row]);
      step.squaresUnfolded = row * kBoardSide;
      step.printed = {row, {}};
      for (size_t at = ranks[row].start; at < ranks[row].end; at++) {
        printSymbol(at, row);
      }
    }
  }

  void printStatus() {
    for (const Field field : {kActiveColor, kCastling, kEnPassant}) {
      const size_t line = kBoardSide + field - kActiveColor;
      if (line < output.size()) {
        Step& step = add(Mood::kWorking, fmt::format("Print a line for {}", kFieldSubjects[field]),
                         meaningOf(field), reading.fields[field]);
        step.startsStage = field == kActiveColor;
        step.field = field;
        step.squares = squaresNamedBy(field);
        step.printed = {line, {0, output[line].size()}};
      }
    }
  }

  void finish() {
    Step& step = add(Mood::kPassed, isArt() ? "Eight ranks between bars" : "This FEN is valid",
                     isArt() ? "A bar stands between the squares and at both edges."
                             : "Nothing was thrown, so the board goes to stdout.");
    step.startsStage = true;
    step.printed = {output.size(), {}};
  }

  const Reading& reading;
  Strings output;
  std::vector<Step> steps;
};

}  // namespace

std::vector<Step> walkThrough(const Reading& reading) {
  return Walk(reading).run();
}

}  // namespace fenkit::demo
