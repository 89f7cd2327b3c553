#include "drawing.hpp"

#include <fmt/format.h>

#include "support/places.hpp"

namespace fenkit::demo {
namespace {

constexpr size_t kSquareSize = 100;  // In page/board.svg.

// Black ink on both, so that White's pieces are the hollow ones on any terminal.
constexpr const char* kLightSquare = "\x1b[38;5;16;48;5;230m";
constexpr const char* kDarkSquare = "\x1b[38;5;16;48;5;179m";
constexpr const char* kPlainColors = "\x1b[0m";

std::string glyphFor(char symbol, bool useColor) {
  if (symbol == '.') {
    return useColor ? " " : "\u00B7";
  }
  return std::string("♔♕♖♗♘♙♚♛♜♝♞♟").substr(kPieceLetters.find(symbol) * 3, 3);  // 3 bytes each.
}

std::string drawUnicode(const Reading& reading, bool useColor) {
  std::string drawing;
  for (const Cell& cell : reading.cells) {
    const size_t row = cell.square / kBoardSide;
    const size_t file = cell.square % kBoardSide;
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
  const Strings printed = splitLines(reading.output);
  for (size_t i = kBoardSide; i < printed.size(); i++) {
    drawing += printed[i] + '\n';
  }
  return drawing;
}

// One line, so that the drawings of a list are easy to split into files.
std::string drawSvg(const Reading& reading) {
  static const std::string emptyBoard =
      Pattern(R"(\r?\n *)").replace(readFile(fenkitRoot() / "grader/demo/page/board.svg"), "");
  std::string drawing = emptyBoard;
  // The four fields of a valid FEN have no character that XML treats specially.
  drawing.insert(
      drawing.find('>') + 1,
      fmt::format("<title>{} {} {} {}</title>", reading.field(kPieces), reading.field(kActiveColor),
                  reading.field(kCastling), reading.field(kEnPassant)));
  std::string pieces;
  for (const Cell& cell : reading.cells) {
    if (cell.symbol != '.') {
      pieces += fmt::format(
          R"(<use xlink:href="#{}" x="{}" y="{}"/>)", replaceAll(pieceName(cell.symbol), " ", "-"),
          cell.square % kBoardSide * kSquareSize, cell.square / kBoardSide * kSquareSize);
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

}  // namespace fenkit::demo
