// The bodies of Dog's methods.
#include "06_headers.hpp"

#include <gtest/gtest.h>

// Dog:: says whose method it is. The rest must agree with the header, down to the const.
Dog::Dog(int years) : age(years) {}

int Dog::getAge() const {
  return age;
}

void Dog::haveBirthday() {
  age++;
}

bool Dog::isPuppy() const {
  return age < 2;
}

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
