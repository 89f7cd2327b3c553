// How long an object lives. There is no garbage collector: a local variable ends at its `}`, even
// if something still refers to it, and what `new` makes lives on until someone deletes it.
#include <gtest/gtest.h>

#include <string>

// Returns a text such as "Hello, Rex".
std::string greeting(const std::string& name) {
  std::string text = "Hello, " + name;
  return text;
}

// Returns `count` dashes.
std::string dashes(std::size_t count) {
  std::string line(count, '-');
  return line;
}

TEST(Lifetimes, TheGreetingOutlivesItsFunction) {
  const std::string text = greeting("Rex");
  EXPECT_EQ(text, "Hello, Rex");
}

// fenkit fails a warm-up that leaks, even if its result is right.
TEST(Lifetimes, NothingLeaks) {
  EXPECT_EQ(dashes(3), "---");
}
