// With the name of a source as its argument, a test program runs all the tests of that file.
#include <gtest/gtest.h>

int main(int argc, char* argv[]) {
  constexpr int kSkipped = 77;
  testing::InitGoogleTest(&argc, argv);
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  if (argc > 1) {
    std::string filter;
    for (int s = 0; s < all.total_test_suite_count(); s++) {
      for (int t = 0; t < all.GetTestSuite(s)->total_test_count(); t++) {
        const testing::TestInfo& test = *all.GetTestSuite(s)->GetTestInfo(t);
        if (std::string_view(test.file()).ends_with(argv[1])) {
          filter += std::string(test.test_suite_name()) + "." + test.name() + ":";
        }
      }
    }
    testing::GTEST_FLAG(filter) = filter;
  }
  if (RUN_ALL_TESTS() != 0 || all.test_to_run_count() == 0) {
    return 1;
  }
  return all.skipped_test_count() > 0 ? kSkipped : 0;
}
