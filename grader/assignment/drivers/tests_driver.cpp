// Runs a student's GoogleTest tests, one to a process.
#include <gtest/gtest.h>

#include <string>

#include "fenkit_driver.hpp"

namespace tests_driver {

std::string listTests(const char* const* /*inputs*/) {
  testing::InitGoogleTest();
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  std::string names;
  for (int i = 0; i < all.total_test_suite_count(); i++) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); j++) {
      names.append(suite.name()).append(".").append(suite.GetTestInfo(j)->name()).append("\n");
    }
  }
  return names;
}

std::string runTest(const char* const* inputs) {
  testing::GTEST_FLAG(filter) = inputs[0];
  testing::InitGoogleTest();
  return RUN_ALL_TESTS() == 0 ? "passed" : "failed";
}

const fenkit::Offer offers[] = {{"list-tests", listTests}, {"run-test", runTest}};

}  // namespace tests_driver
