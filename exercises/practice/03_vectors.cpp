// A std::vector is Java's ArrayList. But an index that is too large throws nothing: it reads memory
// that is not yours. Your checks catch that. An ordinary build would carry on with garbage.
#include <gtest/gtest.h>

#include <vector>

// Returns the sum of all the numbers.
int sum(const std::vector<int>& numbers) {
  int total = 0;
  // TODO(vectors): This loop goes one step too far.
  for (std::size_t i = 0; i <= numbers.size(); i++) {
    total += numbers[i];
  }
  return total;
}

// Returns the numbers from `start` down to 1.
std::vector<int> countdown(int start) {
  std::vector<int> numbers;  // An empty vector. It needs no `new`.
  // TODO(vectors): Add all of them, in a loop. Java's add(x) is push_back(x).
  numbers.push_back(start);
  return numbers;
}

TEST(Vectors, Sum) {
  EXPECT_EQ(sum({4, 5, 6}), 15);
  EXPECT_EQ(sum({}), 0);
}

TEST(Vectors, Countdown) {
  EXPECT_EQ(countdown(3), std::vector<int>({3, 2, 1}));
  EXPECT_EQ(countdown(0), std::vector<int>());
}
