#ifndef LIST_OF_HPP
#define LIST_OF_HPP

#include <gtest/gtest.h>

#include <initializer_list>

#include "List.hpp"

inline List listOf(std::initializer_list<int> numbers) {
  List list;
  for (const int number : numbers) {
    list.add(number);
  }
  return list;
}

class Basics : public testing::Test {
 protected:
  List list = listOf({7, 8, 9});
};

#endif
