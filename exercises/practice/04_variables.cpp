// Give each variable a value. Java refuses to read an int or a boolean that has none yet. C++ reads
// whatever was in that memory before, so the same program can work today and fail tomorrow.
#include <gtest/gtest.h>

#include <string>

// Returns how many spaces `text` has.
int countSpaces(const std::string& text) {
  // TODO(variables): What is `count` before the first space?
  int count;
  for (char letter : text) {
    if (letter == ' ') {
      count++;
    }
  }
  return count;
}

// Returns the price of a ticket: 5 for a child under 12, and otherwise 9.
int ticketPrice(int age) {
  // TODO(variables): For some ages, `price` never gets a value.
  int price;
  if (age < 12) {
    price = 5;
  }
  return price;
}

TEST(Variables, CountSpaces) {
  EXPECT_EQ(countSpaces("one two three"), 2);
  EXPECT_EQ(countSpaces("one"), 0);
}

TEST(Variables, TicketPrice) {
  EXPECT_EQ(ticketPrice(11), 5);
  EXPECT_EQ(ticketPrice(12), 9);
}
