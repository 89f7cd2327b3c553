#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets.hpp"

namespace demo {
namespace {

constexpr std::size_t kSquareSize = 100;  // In page/board.svg.

// Black ink on both, so that White's pieces are the hollow ones on any terminal.
constexpr const char* kLightSquare = "\x1b[38;5;16;48;5;230m";
constexpr const char* kDarkSquare = "\x1b[38;5;16;48;5;179m";
constexpr const char* kPlainColors = "\x1b[0m";

std::string glyphFor(char symbol, bool useColor) {
  if (symbol == '.') {
    return useColor ? " " : "\u00B7";
  }
  const auto offset = static_cast<char32_t>(std::string_view("KQRBNPkqrbnp").find(symbol));
  return toUtf8(Text(1, U'\u2654' + offset));
}

std::string drawUnicode(const Reading& reading, bool useColor) {
  std::string drawing;
  for (const Cell& cell : reading.cells) {
    const std::size_t row = cell.square / kBoardSide;
    const std::size_t file = cell.square % kBoardSide;
    if (file == 0) {
      drawing += fmt::format("{} ", kBoardSide - row);
    }
    if (useColor) {
      drawing += (row + file) % 2 == 0 ? kLightSquare : kDarkSquare;
    }
    drawing += " " + glyphFor(cell.symbol, useColor);
    if (file + 1 < kBoardSide) {
      drawing += ' ';
    } else {
      drawing += useColor ? fmt::format(" {}\n", kPlainColors) : "\n";
    }
  }
  drawing += "   a  b  c  d  e  f  g  h\n";
  const std::vector<std::string> printed = lines(reading.output);
  for (std::size_t i = kBoardSide; i < printed.size(); i++) {
    drawing += printed[i] + '\n';
  }
  return drawing;
}

// One line, so that the drawings of a list are easy to split into files.
std::string drawSvg(const Reading& reading) {
  std::string drawing;
  for (const std::string& line : lines(assets::kEmptyBoard)) {
    drawing += line.substr(std::min(line.find_first_not_of(' '), line.size()));
  }
  // The four fields of a valid FEN have no character that XML treats specially.
  drawing.insert(
      drawing.find('>') + 1,
      fmt::format("<title>{} {} {} {}</title>", reading.field(kPieces), reading.field(kActiveColor),
                  reading.field(kCastling), reading.field(kEnPassant)));
  std::string pieces;
  for (const Cell& cell : reading.cells) {
    if (cell.symbol != '.') {
      std::string id = pieceName(cell.symbol);
      std::replace(id.begin(), id.end(), ' ', '-');
      pieces += fmt::format(R"(<use xlink:href="#{}" x="{}" y="{}"/>)", id,
                            cell.square % kBoardSide * kSquareSize,
                            cell.square / kBoardSide * kSquareSize);
    }
  }
  return drawing.insert(drawing.rfind("</svg>"), pieces) + '\n';
}

}  // namespace

std::string draw(const Reading& reading, Style style, bool useColor) {
  if (style == Style::kUnicode) {
    return drawUnicode(reading, useColor);
  }
  return style == Style::kSvg ? drawSvg(reading) : reading.output;
}

}  // namespace demo
