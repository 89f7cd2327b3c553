// Draws the first field of a FEN between bars.
#include <cctype>
#include <iostream>
#include <string>

int main(int argc, char* argv[]) {
  std::string fen;
  if (argc > 1) {
    fen = argv[1];
  } else {
    std::getline(std::cin, fen);
  }

  const std::string pieces = fen.substr(0, fen.find(' '));
  for (const char symbol : pieces) {
    if (symbol == '/') {
      std::cout << "|\n";
    } else if (std::isdigit(static_cast<unsigned char>(symbol)) != 0) {
      for (int square = 0; square < symbol - '0'; square++) {
        std::cout << "| ";
      }
    } else {
      std::cout << '|' << symbol;
    }
  }
  std::cout << "|\n";
  return 0;
}
