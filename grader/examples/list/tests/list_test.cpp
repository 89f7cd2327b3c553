#include <gtest/gtest.h>

#include <fstream>
#include <stdexcept>

#include "listOf.hpp"

TEST_F(Basics, KeepsItsNumbersInOrder) {
  ASSERT_EQ(list.size(), 3);
  EXPECT_EQ(list[0], 7) << "add() puts a number at the end.";
  EXPECT_EQ(list[2], 9);
}

TEST_F(Basics, RefusesAnIndexOutsideIt) {
  EXPECT_THROW(list[-1], std::out_of_range);
  EXPECT_THROW(list[3], std::out_of_range);
}

TEST_F(Basics, TakesNumbersFromAFile) {
  std::ifstream file("numbers.txt");
  for (int number = 0; file >> number;) {
    list.add(number);
  }
  EXPECT_EQ(list.size(), 6);
}

class Comparing : public testing::TestWithParam<int> {};

TEST_P(Comparing, EqualListsHaveTheSameNumbers) {
  const int last = GetParam();
  EXPECT_TRUE(listOf({1, last}) == listOf({1, last}));
  EXPECT_FALSE(listOf({1, last}) == listOf({1, last + 1}));
  EXPECT_FALSE(listOf({1, last}) == listOf({1}));
}

TEST_P(Comparing, TheFirstDifferenceDecidesWhichIsLess) {
  const int first = GetParam();
  EXPECT_TRUE(listOf({first, 9}) < listOf({first + 1, 0}));
  EXPECT_TRUE(listOf({first}) < listOf({first, 0}));
  EXPECT_FALSE(listOf({first}) < listOf({first}));
}

INSTANTIATE_TEST_SUITE_P(Numbers, Comparing, testing::Values(-5, 0));
