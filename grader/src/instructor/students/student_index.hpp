// Finds the student whom a row of adjustments names, whatever a spreadsheet has made of the id.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// What is wrong with one row, as the end of a sentence.
struct WrongRow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class StudentIndex {
 public:
  explicit StudentIndex(std::vector<Student>& students);

  // `name` may be empty. It tells apart those with one id, and shows a row that has slipped.
  // Throws a WrongRow.
  Student& find(const std::string& id, const std::string& name) const;

 private:
  using Found = std::vector<Student*>;
  using Index = std::map<std::string, Found>;

  Found withId(const std::string& id) const;

  Index exactIds_;
  Index looseIds_;
  Index otherIds_;
  Index names_;
};

}  // namespace fenkit
