#ifndef TEXT_FILES_HPP
#define TEXT_FILES_HPP

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>

#ifndef CLIENT_FOLDER
#define CLIENT_FOLDER "./"  // CMake copies the desired texts to where the tests run.
#endif

// All the text in a file.
inline std::string textOf(const std::string& path) {
  std::ifstream file(path);
  EXPECT_TRUE(file.is_open()) << "cannot read " << path;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

#endif
