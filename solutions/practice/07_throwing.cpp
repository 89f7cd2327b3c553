// Deriving and throwing. Java's `extends Base` is `: public Base`, and `throw` takes no `new`.
#include <gtest/gtest.h>

#include <stdexcept>

class Overdrawn : public std::runtime_error {
 public:
  Overdrawn() : std::runtime_error("Not enough money.") {}
};

// Returns what is left of `balance`. Throws an Overdrawn if `amount` is more than that.
int withdraw(int balance, int amount) {
  if (amount > balance) {
    throw Overdrawn();
  }
  return balance - amount;
}

TEST(Throwing, OnlyTooMuchIsRefused) {
  EXPECT_EQ(withdraw(10, 10), 0);
  EXPECT_THROW(withdraw(10, 11), Overdrawn);
}

TEST(Throwing, ItIsARuntimeErrorWithAMessage) {
  try {
    throw Overdrawn();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "Not enough money.");
  } catch (...) {
    FAIL() << "Overdrawn does not derive publicly from std::runtime_error.";
  }
}
