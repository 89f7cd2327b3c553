// A first test of your own. JUnit's @Test is TEST(Group, Name), and its assertTrue is EXPECT_TRUE.
#include <gtest/gtest.h>

// A teenager is from 13 to 19 years old.
// This function has a mistake. Write the tests first, and let them find it. Then fix it.
bool isTeenager(int age) {
  return age > 13 && age <= 19;
}

TEST(Testing, InTheMiddle) {
  EXPECT_TRUE(isTeenager(16));
}

TEST(Testing, AtTheLowerEdge) {
  // TODO(testing): Mistakes gather at the edges. In place of the next line, check the youngest
  //   teenager with EXPECT_TRUE, and someone a year younger with EXPECT_FALSE.
  FAIL() << "This test is not written yet.";
}

TEST(Testing, AtTheUpperEdge) {
  // TODO(testing): Do the same for the oldest teenager, and someone a year older.
  FAIL() << "This test is not written yet.";
}
