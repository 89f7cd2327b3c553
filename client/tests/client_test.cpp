// The step `client`: the nine sample boards.
#include <gtest/gtest.h>

#include <string>

#include "fen_test_helpers.hpp"
#include "text_files.hpp"

// A program has one main(), and here that is GoogleTest's. So the client's gets another name.
#define main clientMain
#include "ChessGameClient.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

TEST(Client, PrintsTheDesiredTextOnEachStream) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  EXPECT_NO_THROW(clientMain());
  const std::string out = testing::internal::GetCapturedStdout();
  const std::string err = testing::internal::GetCapturedStderr();
  EXPECT_EQ(tidy(out), textOf(CLIENT_FOLDER "desired_stdout.txt"));
  EXPECT_EQ(tidy(err), textOf(CLIENT_FOLDER "desired_stderr.txt"));
}
