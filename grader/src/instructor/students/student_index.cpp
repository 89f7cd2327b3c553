#include "instructor/students/student_index.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"

namespace fenkit {

StudentIndex::StudentIndex(std::vector<Student>& students) {
  for (Student& student : students) {
    // Also as inertCsvCell() may write it.
    for (const std::string& id : {student.id, "'" + student.id, printableName(student.id)}) {
      addOnce(exactIds_[id], &student);
    }
    addOnce(looseIds_[idKey(student.id)], &student);
    for (const std::string& id : student.otherIds) {
      addOnce(otherIds_[idKey(id)], &student);
    }
    addOnce(names_[folded(student.name)], &student);
    addOnce(names_[folded(student.handin.student)], &student);
    otherIds_.erase("");
    names_.erase("");
  }
}

StudentIndex::Found StudentIndex::withId(const std::string& id) const {
  return exactIds_.contains(composed(id)) ? exactIds_.at(composed(id))
         : looseIds_.contains(idKey(id))  ? looseIds_.at(idKey(id))
         : otherIds_.contains(idKey(id))  ? otherIds_.at(idKey(id))
                                          : Found();
}

Student& StudentIndex::find(const std::string& id, const std::string& name) const {
  if (id.empty()) {
    throw WrongRow("it has no id");
  }
  Found found = withId(id);
  // Excel opens UTF-8 as Windows-1252, and may then save that as UTF-8.
  found = found.empty() ? withId(convertEncoding(id, "UTF-8", "CP1252").value_or(id)) : found;
  if (found.empty()) {
    static const Pattern rounded(R"((?i)^\d[.,]\d+E\+\d+$)");
    throw WrongRow(fmt::format(
        "no student in the download or the gradebook has the id \"{}\"{}", id,
        rounded.foundIn(id) ? ". The spreadsheet has rounded it: format the column as text" : ""));
  }
  if (const auto named = names_.find(folded(name)); named != names_.end()) {
    const Student* first = found[0];
    std::erase_if(found, [&](const Student* each) {
      return std::count(named->second.begin(), named->second.end(), each) == 0;
    });
    if (found.empty()) {
      throw WrongRow(fmt::format("{} is the id of {}, not of {}", id, first->name, name));
    }
  }
  if (found.size() > 1) {
    throw WrongRow(
        fmt::format("the id {} could be that of {} or of {}", id, found[0]->name, found[1]->name));
  }
  return *found[0];
}

}  // namespace fenkit
