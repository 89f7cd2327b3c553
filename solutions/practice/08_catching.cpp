// Catching. It works as in Java, but catch by reference: catch (const std::exception& error).
// No function declares what it throws, so the compiler never reminds you.
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

// Returns the number in `text`. If it is no number, returns 0. If it is too large, returns -1.
int numberIn(const std::string& text) {
  try {
    return std::stoi(text);
  } catch (const std::invalid_argument&) {
    return 0;
  } catch (const std::out_of_range&) {
    return -1;
  }
}

TEST(Catching, NoNumberIsZero) {
  EXPECT_EQ(numberIn("42"), 42);
  EXPECT_EQ(numberIn("many"), 0);
}

TEST(Catching, TooLargeIsMinusOne) {
  EXPECT_EQ(numberIn("99999999999"), -1);
}
