#ifndef LIST_HPP
#define LIST_HPP

class List {
 public:
  List() = default;
  // Has the same numbers as `other`, in nodes of its own.
  List(const List& other);
  List& operator=(const List& other) = delete;
  ~List();

  // Adds `number` at the end.
  void add(int number);
  int size() const;
  // The number at `index`, from 0. Throws std::out_of_range if there is none.
  int operator[](int index) const;

  bool operator==(const List& other) const;
  // In dictionary order: the first number that differs decides, or else the shorter list is less.
  bool operator<(const List& other) const;

 private:
  struct Node {
    int number;
    Node* next;
  };
  Node* first = nullptr;
};

#endif
