#include "show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "json.hpp"
#include "line_reader.hpp"

namespace demo {
namespace {

// A longer FEN is shown in part, since a line that wraps leaves its caret behind.
constexpr std::size_t kLongestExcerpt = 96;

std::string markedExcerpt(TextView fen, Span place) {
  std::size_t start = 0;
  if (fen.size() > kLongestExcerpt && place.start > kLongestExcerpt * 3 / 4) {
    start = place.start - kLongestExcerpt * 3 / 4;
  }
  const TextView shown = fen.substr(start, kLongestExcerpt);
  const Text padded = Text(shown) + U"  ";  // For a caret past the end.
  const std::string lead = start > 0 ? "  ..." : "  ";
  const std::size_t before = columns(padded.substr(0, place.start - start));
  const std::size_t under = columns(padded.substr(place.start - start, place.length()));
  return fmt::format("{}{}{}\n{}{}\n", lead, printable(shown),
                     start + shown.size() < fen.size() ? "..." : "",
                     std::string(lead.size() + before, ' '), std::string(under, '^'));
}

bool isBlankOrComment(const Line& line) {
  const auto first = std::find_if(line.text.begin(), line.text.end(), [](char32_t character) {
    return !isSpace(character) && !isInvisible(character);
  });
  return !line.isTooLong && (first == line.text.end() || *first == U'#');
}

class Presenter {
 public:
  Presenter(const ShowOptions& chosen, std::ostream& drawings, std::ostream& remarks)
      : options(chosen), out(drawings), err(remarks) {}

  // Returns whether `line` held a valid FEN.
  bool present(const Line& line) {
    const Program program =
        options.style == Style::kPipes ? Program::kAsciiArt : Program::kChessGame;
    const Reading reading = line.isTooLong ? readingOfLongLine() : readFen(line.text, program);
    const std::string where =
        options.arguments.empty() || line.number > 1 ? fmt::format("line {}: ", line.number) : "";
    note(where, reading.repairs);
    const std::string drawing = reading.fault ? "" : draw(reading, options.style, options.useColor);
    if (options.asJson) {
      write(showRecord(line.number, reading, drawing) + '\n');
    } else if (!reading.fault) {
      write(hasDrawn && options.style != Style::kSvg ? '\n' + drawing : drawing);
      hasDrawn = true;
    }
    note(where, reading.oddities);
    if (const auto& fault = reading.fault) {
      err << fmt::format("{}{}\n{}  {}\n", where, fault->message,
                         line.isTooLong ? "" : markedExcerpt(reading.fen, fault->place),
                         fault->reason);
    }
    return !reading.fault;
  }

 private:
  void note(const std::string& where, const std::vector<std::string>& notes) {
    for (const std::string& text : notes) {
      err << fmt::format("{}note: {}\n", where, text);
    }
  }

  void write(const std::string& text) {
    if (!(out << text << std::flush)) {
      throw std::runtime_error("Cannot write to stdout. Is the disk full?");
    }
  }

  const ShowOptions& options;
  std::ostream& out;
  std::ostream& err;
  bool hasDrawn = false;
};

std::optional<Line> nextLine(LineReader& reader) {
  try {
    return reader.next();
  } catch (const std::ios_base::failure& error) {
    throw std::runtime_error("Cannot read stdin: " + error.code().message() + ".");
  }
}

}  // namespace

bool show(const ShowOptions& options, std::streambuf& input, std::ostream& out, std::ostream& err) {
  std::string joined;
  for (const std::string& argument : options.arguments) {
    joined += joined.empty() ? argument : ' ' + argument;
  }
  std::stringbuf arguments(joined);
  LineReader reader(options.arguments.empty() ? input : arguments);
  Presenter presenter(options, out, err);
  bool hadFen = false;
  bool allValid = true;
  while (const auto line = nextLine(reader)) {
    if (!isBlankOrComment(*line)) {
      hadFen = true;
      allValid = presenter.present(*line) && allValid;
    }
  }
  if (!hadFen && options.arguments.empty()) {
    throw std::runtime_error("There was no FEN on stdin. Give one a line, or one as an argument.");
  }
  return hadFen ? allValid : presenter.present({1, decode(joined), false});
}

}  // namespace demo
