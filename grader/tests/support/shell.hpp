// Runs commands as a user would, and checks texts.
#pragma once

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/json.hpp"

namespace fenkit {

struct Ran {
  int exitCode;
  std::string out;
  std::string err;

  Json json() const { return readJson(out).value_or(Json()); }
};

std::string shellWord(const std::string& text);

// In bash, with no stdin. `fenkit` is the program that was built with these tests.
Ran shell(const std::string& script, const fs::path& folder = ".");

// Sets an environment variable for as long as it lives.
class Setting {
 public:
  Setting(const char* name, const std::string& value);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

testing::AssertionResult says(const std::string& text, const std::string& part);

// The message of what `action` throws, or "nothing was thrown".
template <typename Error, typename Action>
std::string messageOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace fenkit
