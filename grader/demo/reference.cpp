#include "reference.hpp"

#include <array>
#include <iostream>
#include <sstream>

#include "ChessGame.hpp"
#include "InvalidFenException.hpp"

// The main() of solutions/ascii_art.cpp, which CMakeLists.txt renames.
int referenceAsciiArt(int argc, char* argv[]);

namespace fenkit::demo::reference {
namespace {

class CapturedStdout {
 public:
  CapturedStdout() : original(std::cout.rdbuf(&buffer)) {}
  CapturedStdout(const CapturedStdout&) = delete;
  CapturedStdout& operator=(const CapturedStdout&) = delete;
  ~CapturedStdout() { std::cout.rdbuf(original); }

  std::string text() const { return buffer.str(); }

 private:
  std::stringbuf buffer;
  std::streambuf* original;
};

}  // namespace

std::optional<std::string> refusal(const std::string& fen) {
  try {
    const ChessGame game(fen);
    return std::nullopt;
  } catch (const InvalidFenException& error) {
    return error.getMessage();
  }
}

std::string printBoard(const std::string& fen) {
  const CapturedStdout output;
  ChessGame(fen).printBoard();
  return output.text();
}

std::string asciiArt(std::string fen) {
  std::string name = "ascii_art";
  std::array<char*, 3> arguments{name.data(), fen.data(), nullptr};
  const CapturedStdout output;
  referenceAsciiArt(2, arguments.data());
  return output.text();
}

}  // namespace fenkit::demo::reference
