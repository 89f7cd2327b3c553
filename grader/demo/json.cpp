#include "json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "walkthrough.hpp"

namespace demo {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostExtraLeaks = 12;

template <typename T>
Json orNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json spanJson(Span span) {
  return {{"start", span.start}, {"end", span.end}};
}

Json notesJson(const Reading& reading) {
  std::vector<std::string> notes = reading.repairs;
  notes.insert(notes.end(), reading.oddities.begin(), reading.oddities.end());
  return notes;
}

Json stepJson(const Step& step) {
  constexpr std::array<const char*, 4> kMoods{"question", "working", "passed", "thrown"};
  return {{"mood", kMoods.at(static_cast<std::size_t>(step.mood))},
          {"title", step.title},
          {"detail", step.detail},
          {"startsStage", step.startsStage},
          {"focus", spanJson(step.focus)},
          {"squares", step.squares},
          {"field", orNull(step.field)},
          {"fieldsTaken", step.fieldsTaken},
          {"passed", step.passed},
          {"squaresUnfolded", orNull(step.squaresUnfolded)},
          {"printedLine", step.printed.line},
          {"printedColumns", spanJson(step.printed.columns)}};
}

Json cellJson(const Cell& cell) {
  const bool holdsPiece = isPiece(static_cast<char32_t>(cell.symbol));
  return {{"square", cell.square},
          {"symbol", std::string(1, cell.symbol)},
          {"piece", holdsPiece ? Json(pieceName(cell.symbol)) : Json()},
          {"source", cell.source}};
}

template <typename T, typename Convert>
Json arrayOf(const std::vector<T>& items, Convert convert) {
  Json array = Json::array();
  for (const T& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

Json readingJson(const Reading& reading) {
  return {{"isArt", reading.program == Program::kAsciiArt},
          {"fen", printable(reading.fen)},
          {"repairs", reading.repairs},
          {"oddities", reading.oddities},
          {"fields", arrayOf(reading.fields, spanJson)},
          {"cells", arrayOf(reading.cells, cellJson)},
          {"error", reading.fault ? Json(reading.fault->message) : Json()},
          {"output", lines(reading.output)},
          {"steps", arrayOf(walkThrough(reading), stepJson)}};
}

}  // namespace

std::string showRecord(std::size_t line, const Reading& reading, const std::string& drawing) {
  Json record{{"format", 1},
              {"line", line},
              {"fen", printable(reading.fen)},
              {"valid", !reading.fault},
              {"notes", notesJson(reading)}};
  if (const auto& fault = reading.fault) {
    record["error"] = {{"message", fault->message},
                       {"reason", fault->reason},
                       {"column", fault->place.start + 1},
                       {"length", fault->place.length()}};
    return record.dump();
  }
  record["drawing"] = drawing;
  record["pieces"] = reading.field(kPieces);
  if (reading.program == Program::kChessGame) {
    record["active_color"] = reading.field(kActiveColor);
    record["castling"] = reading.field(kCastling);
    record["en_passant"] = reading.field(kEnPassant);
  }
  return record.dump();
}

std::string boardJson(const Reading& reading) {
  return readingJson(reading).dump();
}

std::string lessonJson(const std::vector<Reading>& boards, const Reading& firstTyped, bool isLive) {
  const Json lesson{{"isLive", isLive},
                    {"boards", arrayOf(boards, readingJson)},
                    {"firstTyped", readingJson(firstTyped)}};
  std::string safe;
  for (const char byte : lesson.dump()) {
    safe += byte == '<' ? "\\u003c" : std::string(1, byte);
  }
  return safe;
}

std::string labJson(const LabResult& result) {
  Json featured = Json::array();
  Json extraLeaks = Json::array();
  std::size_t invalidCount = 0;
  std::size_t leakCount = 0;
  for (const auto& [value, match] : result.trials) {
    const bool isLeak = !value->isValid && match;
    invalidCount += value->isValid ? 0U : 1U;
    leakCount += isLeak ? 1U : 0U;
    if (value->isFeatured) {
      featured.push_back({{"text", value->text},
                          {"isValid", value->isValid},
                          {"match", match ? spanJson(*match) : Json()}});
    } else if (isLeak && extraLeaks.size() < kMostExtraLeaks) {
      extraLeaks.push_back(value->text);
    }
  }
  return Json{{"problem", result.problem}, {"problemAt", orNull(result.problemAt)},
              {"hint", result.hint},       {"featured", featured},
              {"extraLeaks", extraLeaks},  {"invalidCount", invalidCount},
              {"leakCount", leakCount}}
      .dump();
}

}  // namespace demo
