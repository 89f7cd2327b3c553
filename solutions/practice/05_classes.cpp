// A class of your own.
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

class Counter {
 public:
  explicit Counter(int start) : count(start) {}
  void add(int amount) { count += amount; }
  int value() const { return count; }

 private:
  int count;
};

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
