// Linked with an instructor's GoogleTest file, which fenkit starts once for each test. It answers
// "passed" only after a test has run to its end, and otherwise with the first failure.
#include <gtest/gtest.h>
#include <unistd.h>

#include <string>

namespace fenkit {

// The harness has these two. Under the debugger there is none, and the tests run as they always do.
[[gnu::weak]] void giveAnswer(const std::string& answer);
[[gnu::weak]] void forgetOutput();

namespace {

class TestListener : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.passed()) {
      return;
    }
    std::string text;
    if (result.file_name() != nullptr) {
      text = result.file_name() + (":" + std::to_string(result.line_number())) + ": ";
    }
    text += result.skipped() ? "The test was skipped. " : "";
    const std::string summary = result.summary();
    const std::string opening = "Failed\n";  // Of FAIL() and its kin.
    // A test that does not compile fails for all of its instances at once.
    const bool isOfThisInstance = summary.find("does not compile") == std::string::npos;
    giveAnswer(text + summary.substr(summary.rfind(opening, 0) == 0 ? opening.size() : 0) +
               (isOfThisInstance ? parameter_ : ""));
    _exit(0);
  }

  void OnTestStart(const testing::TestInfo& test) override {
    if (const char* value = test.value_param()) {
      parameter_ = std::string("\nThe test's parameter is ") + value;
    } else if (const char* type = test.type_param()) {
      parameter_ = std::string("\nThe test's type is ") + type;
    }
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    giveAnswer(
        all.Passed() && all.successful_test_count() > 0
            ? "passed"
            : "The test did not run: it does not compile with this code, or is switched off.");
  }

  std::string parameter_;
};

// It comes last of the static variables, so what those print does not get into a list of the tests.
const bool isListening = [] {
  if (giveAnswer == nullptr) {
    return false;
  }
  forgetOutput();
  testing::UnitTest::GetInstance()->listeners().Append(new TestListener);
  return true;
}();

}  // namespace
}  // namespace fenkit
