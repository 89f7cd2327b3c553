#include "lesson.hpp"

#include <array>

#include "instructor/class/one_file_page.hpp"
#include "support/places.hpp"
#include "walkthrough.hpp"

namespace fenkit::demo {
namespace {

Value stepValue(const Step& step, const std::string& fen) {
  constexpr std::array<const char*, 4> kMoods{"question", "working", "passed", "thrown"};
  const auto number = [](size_t value) { return value; };
  return Value::table()
      .set("mood", kMoods.at(static_cast<size_t>(step.mood)))
      .set("title", step.title)
      .set("detail", step.detail)
      .set("startsStage", step.startsStage)
      .set("focus", spanValue(inCharacters(step.focus, fen)))
      .set("squares", Value::listOf(step.squares, number))
      .set("field", step.field ? Value(number(*step.field)) : Value())
      .set("fieldsTaken", step.fieldsTaken)
      .set("passed", Value::listOf(step.passed, number))
      .set("squaresUnfolded", step.squaresUnfolded ? Value(*step.squaresUnfolded) : Value())
      .set("printedLine", step.printed.line)
      .set("printedColumns", spanValue(step.printed.columns));
}

void addBoards(Value& boards, const char* file, Program program) {
  for (const std::string& line : splitLines(readFile(fenkitRoot() / "client" / file))) {
    if (!trim(line).empty() && line.front() != '|') {
      boards.add(boardValue(readFen(asText(line), program)));
    }
  }
}

}  // namespace

Value spanValue(Span span) {
  return Value::table().set("start", span.start).set("end", span.end);
}

Value boardValue(const Reading& reading) {
  const std::string& fen = reading.fen;
  const auto cellValue = [&](const Cell& cell) {
    return Value::table()
        .set("square", cell.square)
        .set("symbol", std::string(1, cell.symbol))
        .set("piece", isPiece(cell.symbol) ? Value(pieceName(cell.symbol)) : Value())
        .set("source", characterCount(fen.substr(0, cell.source)));
  };
  const auto fieldValue = [&](Span field) { return spanValue(inCharacters(field, fen)); };
  return Value::table()
      .set("isArt", reading.program == Program::kAsciiArt)
      .set("fen", withStandIns(fen))
      .set("repairs", reading.repairs)
      .set("oddities", reading.oddities)
      .set("fields", Value::listOf(reading.fields, fieldValue))
      .set("cells", Value::listOf(reading.cells, cellValue))
      .set("error", reading.fault ? Value(reading.fault->message) : Value())
      .set("output", splitLines(reading.output))
      .set("steps", Value::listOf(walkThrough(reading),
                                  [&](const Step& step) { return stepValue(step, fen); }));
}

std::string lessonPage(bool isLive) {
  Value boards = Value::list();
  addBoards(boards, "boards.txt", Program::kChessGame);
  addBoards(boards, "ascii_art_examples.txt", Program::kAsciiArt);
  const Reading start = readFen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
  const Value lesson = Value::table()
                           .set("isLive", isLive)
                           .set("boards", boards)
                           .set("firstTyped", boardValue(start));
  return oneFilePage(fenkitRoot() / "grader/demo/page/index.html", dataElement("lesson", lesson));
}

}  // namespace fenkit::demo
