#include <gtest/gtest.h>

#include "listOf.hpp"

TEST_F(Basics, ACopyHasItsOwnNodes) {
  List original = listOf({41, 42});
  const List copy = original;
  original.add(43);
  ASSERT_EQ(copy.size(), 2);
  EXPECT_EQ(copy[1], 42);
}
