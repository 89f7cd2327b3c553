// Deriving and throwing. Java's `extends Base` is `: public Base`, and `throw` takes no `new`.
#include <gtest/gtest.h>

#include <stdexcept>

// TODO(throwing): Derive this class from std::runtime_error. Give it a public constructor with no
//   parameters that passes "Not enough money." to the base class. Java's super(text) stands after
//   a colon here, as in: Puppy() : Dog(1) {}
class Overdrawn {};

// Returns what is left of `balance`. Throws an Overdrawn if `amount` is more than that.
int withdraw(int balance, int amount) {
  // TODO(throwing): Throw if there is not enough.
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
