// Finds the student whom a row of adjustments names, whatever a spreadsheet has made of the id.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// What is wrong with one row, as the end of a sentence.
struct WrongRow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Several items may have one key. None has an empty one.
template <typename Item>
class KeyIndex {
 public:
  void add(const std::string& key, Item& item) {
    if (!key.empty()) {
      addOnce(items_[key], &item);
    }
  }
  std::vector<Item*> find(const std::string& key) const {
    return items_.contains(key) ? items_.at(key) : std::vector<Item*>();
  }

 private:
  std::map<std::string, std::vector<Item*>> items_;
};

class StudentIndex {
 public:
  explicit StudentIndex(std::vector<Student>& students);

  // `name` may be empty. It tells apart those with one id, and shows a row that has slipped.
  // Throws a WrongRow.
  Student& find(const std::string& id, const std::string& name) const;

 private:
  KeyIndex<Student> exactIds_;
  KeyIndex<Student> looseIds_;
  KeyIndex<Student> otherIds_;
  KeyIndex<Student> names_;
};

}  // namespace fenkit
