#include "List.hpp"

#include <stdexcept>

List::List(const List& other) {
  for (const Node* node = other.first; node != nullptr; node = node->next) {
    add(node->number);
  }
}

List::~List() {
  while (first != nullptr) {
    const Node* old = first;
    first = first->next;
    delete old;
  }
}

void List::add(int number) {
  Node** end = &first;
  while (*end != nullptr) {
    end = &(*end)->next;
  }
  *end = new Node{number, nullptr};
}

int List::size() const {
  int count = 0;
  for (const Node* node = first; node != nullptr; node = node->next) {
    count++;
  }
  return count;
}

int List::operator[](int index) const {
  if (index < 0 || index >= size()) {
    throw std::out_of_range("No such index.");
  }
  const Node* node = first;
  for (int i = 0; i < index; i++) {
    node = node->next;
  }
  return node->number;
}

bool List::operator==(const List& other) const {
  const Node* mine = first;
  const Node* theirs = other.first;
  while (mine != nullptr && theirs != nullptr && mine->number == theirs->number) {
    mine = mine->next;
    theirs = theirs->next;
  }
  return mine == nullptr && theirs == nullptr;
}

bool List::operator<(const List& other) const {
  for (int i = 0; i < size() && i < other.size(); i++) {
    if ((*this)[i] != other[i]) {
      return (*this)[i] < other[i];
    }
  }
  return size() < other.size();
}
