// A class of your own. This file does not compile until you have written it.
#include <gtest/gtest.h>

// An example. `public:` holds for all that follows it, and a class ends with a semicolon.
class Lamp {
 public:
  explicit Lamp(bool startsOn) : on(startsOn) {}  // After the colon, the fields get their values.
  void toggle() { on = !on; }
  bool isOn() const { return on; }  // const: this method changes no field.

 private:
  bool on;
};

// TODO(classes): Write the class Counter here. Its constructor takes the number to start from,
//   add(amount) adds to that number, and value() returns it. value() must be const.

TEST(Classes, ACounterAdds) {
  Counter visitors(10);  // The object itself. It needs no `new`.
  visitors.add(5);
  EXPECT_EQ(visitors.value(), 15);
}

TEST(Classes, ACopyIsAnotherObject) {
  const Counter first(1);
  Counter second = first;  // In Java, both names would now mean one object.
  second.add(1);
  EXPECT_EQ(first.value(), 1);
  EXPECT_EQ(second.value(), 2);
}
