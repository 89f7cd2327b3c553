// The step `ascii-art`, for extra credit. It is a whole program, so these tests start it.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

#include "fen_test_helpers.hpp"
#include "text_files.hpp"

#ifndef ASCII_ART_PROGRAM
#define ASCII_ART_PROGRAM "./ascii_art"  // CMake sets this to where it built the program.
#endif

// What the program prints when it is given `argument`, and `input` on stdin.
static std::string artFor(const std::string& argument, const std::string& input) {
  std::ofstream("art_input.txt") << input;
  std::string command = "\"" ASCII_ART_PROGRAM "\" " + argument + " <art_input.txt >art_output.txt";
#ifdef _WIN32
  command = "\"" + command + "\"";  // The Windows shell takes off one pair of quotes.
#endif
  EXPECT_NE(std::system(command.c_str()), -1);
  return tidy(textOf("art_output.txt"));
}

TEST(AsciiArt, DrawsEachExample) {
  std::istringstream examples(textOf(CLIENT_FOLDER "ascii_art_examples.txt"));
  std::string fen;
  while (std::getline(examples, fen)) {
    std::string art;
    std::string line;
    while (std::getline(examples, line) && !line.empty()) {
      art += line + "\n";
    }
    EXPECT_EQ(artFor(fen, ""), art) << "from the argument " << fen;
    EXPECT_EQ(artFor("", fen + "\n"), art) << "from the input " << fen;
    EXPECT_EQ(artFor("\"" + fen + " b KQkq -\"", ""), art) << "with more fields after " << fen;
    EXPECT_EQ(artFor("", fen + " b KQkq -\n"), art) << "with more fields after " << fen;
  }
}
