#include "lesson.hpp"

#include <array>

#include "instructor/class/one_file_page.hpp"
#include "support/places.hpp"
#include "walkthrough.hpp"

namespace fenkit::demo {
namespace {

Json stepJson(const Step& step, const std::string& fen) {
  constexpr std::array<const char*, 4> kMoods{"question", "working", "passed", "thrown"};
  return {{"mood", kMoods.at(static_cast<size_t>(step.mood))},
          {"title", step.title},
          {"detail", step.detail},
          {"startsStage", step.startsStage},
          {"focus", spanJson(inCharacters(step.focus, fen))},
          {"squares", step.squares},
          {"field", step.field},
          {"fieldsTaken", step.fieldsTaken},
          {"passed", step.passed},
          {"squaresUnfolded", step.squaresUnfolded},
          {"printedLine", step.printed.line},
          {"printedColumns", spanJson(step.printed.columns)}};
}

Json cellJson(const Cell& cell, const std::string& fen) {
  return {{"square", cell.square},
          {"symbol", std::string(1, cell.symbol)},
          {"piece", isPiece(cell.symbol) ? Json(pieceName(cell.symbol)) : Json()},
          {"source", characterCount(fen.substr(0, cell.source))}};
}

void addBoards(Json& boards, const char* file, Program program) {
  for (const std::string& line : splitLines(readFile(fenkitRoot() / "client" / file))) {
    if (!trim(line).empty() && line.front() != '|') {
      boards.push_back(boardJson(readFen(asText(line), program)));
    }
  }
}

}  // namespace

Json spanJson(Span span) {
  return {{"start", span.start}, {"end", span.end}};
}

Json boardJson(const Reading& reading) {
  const std::string& fen = reading.fen;
  Json board = {{"isArt", reading.program == Program::kAsciiArt},
                {"fen", withStandIns(fen)},
                {"repairs", reading.repairs},
                {"oddities", reading.oddities},
                {"fields", Json::array()},
                {"cells", Json::array()},
                {"error", reading.fault ? Json(reading.fault->message) : Json()},
                {"output", splitLines(reading.output)},
                {"steps", Json::array()}};
  for (const Span field : reading.fields) {
    board["fields"].push_back(spanJson(inCharacters(field, fen)));
  }
  for (const Cell& cell : reading.cells) {
    board["cells"].push_back(cellJson(cell, fen));
  }
  for (const Step& step : walkThrough(reading)) {
    board["steps"].push_back(stepJson(step, fen));
  }
  return board;
}

std::string lessonPage(bool isLive) {
  Json boards = Json::array();
  addBoards(boards, "boards.txt", Program::kChessGame);
  addBoards(boards, "ascii_art_examples.txt", Program::kAsciiArt);
  const Reading start = readFen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
  const Json lesson = {{"isLive", isLive}, {"boards", boards}, {"firstTyped", boardJson(start)}};
  return oneFilePage(fenkitRoot() / "grader/demo/page/index.html", dataElement("lesson", lesson));
}

}  // namespace fenkit::demo
