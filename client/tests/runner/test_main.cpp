// The main() of every suite.
#include <gtest/gtest.h>

#include <filesystem>
#include <system_error>

int main(int argc, char* argv[]) {
  testing::InitGoogleTest(&argc, argv);
  // The desired texts lie beside the program, wherever an IDE starts it from.
  std::error_code ignored;
  std::filesystem::current_path(std::filesystem::path(argv[0]).parent_path(), ignored);
  return RUN_ALL_TESTS();
}
