#include <fstream>
#include <iostream>

#include "List.hpp"

int main() {
  List list;
  std::ifstream file("numbers.txt");
  for (int number = 0; file >> number;) {
    list.add(number);
  }
  int sum = 0;
  for (int i = 0; i < list.size(); i++) {
    sum += list[i];
  }
  std::cout << "The sum is " << sum << ".\n";
}
