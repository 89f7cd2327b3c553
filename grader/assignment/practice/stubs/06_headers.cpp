// The bodies of Dog's methods. Start in 06_headers.hpp: this file does not compile until then.
#include "06_headers.hpp"

#include <gtest/gtest.h>

// Dog:: says whose method it is. The rest must agree with the header, down to the const.
Dog::Dog(int years) : age(years) {}

int Dog::getAge() const {
  return age;
}

// TODO(headers): Write haveBirthday(), which adds a year, and isPuppy(), which is true under 2.

TEST(Headers, ABirthdayAddsAYear) {
  Dog rex(4);
  rex.haveBirthday();
  EXPECT_EQ(rex.getAge(), 5);
}

TEST(Headers, APuppyIsUnderTwo) {
  const Dog young(1);
  const Dog grown(2);
  EXPECT_TRUE(young.isPuppy());
  EXPECT_FALSE(grown.isPuppy());
}
