#include "List.hpp"

#include <stdexcept>

List::List(const List& other) {
  // TODO(Basics): Add each of the other list's numbers.
  (void)other;
}

List::~List() {
  // TODO(Basics): Delete each node.
}

void List::add(int number) {
  // TODO(Basics): Make a node with `new`, and link it to the last one.
  (void)number;
}

int List::size() const {
  // TODO(Basics): Count the nodes.
  return -1;
}

int List::operator[](int index) const {
  // TODO(Basics): Follow `index` links.
  return index;
}

bool List::operator==(const List& other) const {
  // TODO(Comparing): Walk along both lists.
  (void)other;
  return false;
}

bool List::operator<(const List& other) const {
  // TODO(Comparing): Find the first number that differs.
  (void)other;
  return false;
}
