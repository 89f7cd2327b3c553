// A first test of your own. JUnit's @Test is TEST(Group, Name), and its assertTrue is EXPECT_TRUE.
#include <gtest/gtest.h>

// A teenager is from 13 to 19 years old.
bool isTeenager(int age) {
  return age >= 13 && age <= 19;
}

TEST(Testing, InTheMiddle) {
  EXPECT_TRUE(isTeenager(16));
}

TEST(Testing, AtTheLowerEdge) {
  EXPECT_TRUE(isTeenager(13));
  EXPECT_FALSE(isTeenager(12));
}

TEST(Testing, AtTheUpperEdge) {
  EXPECT_TRUE(isTeenager(19));
  EXPECT_FALSE(isTeenager(20));
}
