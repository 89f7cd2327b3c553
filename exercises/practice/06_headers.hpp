// A class in two files. This header says what a Dog can do, and 06_headers.cpp says how.
#ifndef HEADERS_DOG_HPP  // A guard: if this file is included twice, the second time is skipped.
#define HEADERS_DOG_HPP

class Dog {
 public:
  explicit Dog(int years);
  int getAge() const;
  // TODO(headers): Declare two more methods here, without bodies. haveBirthday() returns nothing.
  //   isPuppy() returns a bool, and is const. Then write their bodies in 06_headers.cpp.

 private:
  int age;
};

#endif
