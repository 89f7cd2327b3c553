// How long an object lives. There is no garbage collector: a local variable ends at its `}`, even
// if something still refers to it, and what `new` makes lives on until someone deletes it.
#include <gtest/gtest.h>

#include <string>

// Returns a text such as "Hello, Rex".
// TODO(lifetimes): This returns a reference to `text`, which has ended by the time that the caller
//   reads it. Return the string itself: change the return type.
const std::string& greeting(const std::string& name) {
  std::string text = "Hello, " + name;
  return text;
}

// Returns `count` dashes.
std::string dashes(std::size_t count) {
  // TODO(lifetimes): Nothing ever deletes this string. That is a leak. Use a plain local variable,
  //   with no `new` and no `*`.
  std::string* line = new std::string(count, '-');
  return *line;
}

TEST(Lifetimes, TheGreetingOutlivesItsFunction) {
  const std::string text = greeting("Rex");
  EXPECT_EQ(text, "Hello, Rex");
}

// fenkit fails a warm-up that leaks, even if its result is right.
TEST(Lifetimes, NothingLeaks) {
  EXPECT_EQ(dashes(3), "---");
}
