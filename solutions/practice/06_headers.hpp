// A class in two files. This header says what a Dog can do, and 06_headers.cpp says how.
#ifndef HEADERS_DOG_HPP  // A guard: if this file is included twice, the second time is skipped.
#define HEADERS_DOG_HPP

class Dog {
 public:
  explicit Dog(int years);
  int getAge() const;
  void haveBirthday();
  bool isPuppy() const;

 private:
  int age;
};

#endif
