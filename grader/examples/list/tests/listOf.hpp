#ifndef LIST_OF_HPP
#define LIST_OF_HPP

#include <initializer_list>

#include "List.hpp"

inline List listOf(std::initializer_list<int> numbers) {
  List list;
  for (const int number : numbers) {
    list.add(number);
  }
  return list;
}

#endif
