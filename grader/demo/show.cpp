#include "show.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "line_reader.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"

namespace fenkit::demo {
namespace {

// A longer FEN is shown in part, since a line that wraps leaves its caret behind.
std::string markedExcerpt(std::string_view fen, Span place) {
  constexpr size_t kRoom = 96;
  const bool cutsStart = fen.size() > kRoom && place.start > kRoom * 3 / 4;
  const size_t start = cutsStart ? characterStart(fen, place.start - kRoom * 3 / 4) : 0;
  const size_t end = characterStart(fen, start + kRoom);
  const std::string padded = std::string(fen.substr(0, end)) + "  ";  // For a caret past the end.
  const auto widthUpTo = [&](size_t at) {
    while (characterStart(padded, at) < std::min(at, padded.size())) {
      at++;
    }
    return displayWidth(withStandIns(Span{start, at}.of(padded)));
  };
  const std::string lead = cutsStart ? "  ..." : "  ";
  return fmt::format("{}{}{}\n{}{}\n", lead, withStandIns(Span{start, end}.of(fen)),
                     end < fen.size() ? "..." : "",
                     std::string(lead.size() + widthUpTo(place.start), ' '),
                     std::string(widthUpTo(place.end) - widthUpTo(place.start), '^'));
}

Json recordOf(size_t line, const Reading& reading, const std::string& drawing) {
  Strings notes = reading.repairs;
  append(notes, reading.oddities);
  Json record = {{"format", 1},
                 {"line", line},
                 {"fen", withStandIns(reading.fen)},
                 {"valid", !reading.fault},
                 {"notes", notes}};
  if (const auto& fault = reading.fault) {
    const Span place = inCharacters(fault->place, reading.fen);
    record["error"] = {{"message", fault->message},
                       {"reason", fault->reason},
                       {"column", place.start + 1},
                       {"length", place.length()}};
    return record;
  }
  record.update({{"drawing", drawing}, {"pieces", reading.field(kPieces)}});
  if (reading.program == Program::kChessGame) {
    record.update({{"active_color", reading.field(kActiveColor)},
                   {"castling", reading.field(kCastling)},
                   {"en_passant", reading.field(kEnPassant)}});
  }
  return record;
}

}  // namespace

bool show(const ShowOptions& options, std::streambuf& input, std::ostream& out, std::ostream& err) {
  bool hasDrawn = false;
  const auto present = [&](const Line& line) {
    const Program program =
        options.style == Style::kPipes ? Program::kAsciiArt : Program::kChessGame;
    const Reading reading = line.isTooLong ? readingOfLongLine() : readFen(line.text, program);
    const std::string where =
        options.arguments.empty() || line.number > 1 ? fmt::format("line {}: ", line.number) : "";
    const auto note = [&](const Strings& notes) {
      for (const std::string& text : notes) {
        err << fmt::format("{}note: {}\n", where, text);
      }
    };
    note(reading.repairs);
    const std::string drawing = reading.fault ? "" : draw(reading, options.style, options.useColor);
    if (options.asJson) {
      out << jsonText(recordOf(line.number, reading, drawing), -1) << '\n';
    } else if (!reading.fault) {
      out << (std::exchange(hasDrawn, true) && options.style != Style::kSvg ? "\n" : "") << drawing;
    }
    if (!out.flush()) {
      throw GraderFault("Cannot write to stdout. Is the disk full?");
    }
    note(reading.oddities);
    if (const auto& fault = reading.fault) {
      err << fmt::format("{}{}\n{}  {}\n", where, fault->message,
                         line.isTooLong ? "" : markedExcerpt(reading.fen, fault->place),
                         fault->reason);
    }
    return !reading.fault;
  };

  std::stringbuf arguments(join(options.arguments, " "));
  bool allValid = true;
  bool hadFen = false;
  forEachFenLine(options.arguments.empty() ? input : arguments, [&](const Line& line) {
    hadFen = true;
    allValid = present(line) && allValid;
  });
  if (!hadFen && options.arguments.empty()) {
    throw UsageError("There was no FEN on stdin. Give one a line, or one as an argument.");
  }
  return hadFen ? allValid : present({1, asText(arguments.str()), false});
}

}  // namespace fenkit::demo
