#include "instructor/students/student_index.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"

namespace fenkit {

StudentIndex::StudentIndex(std::vector<Student>& students) {
  for (Student& student : students) {
    // Also as inertCsvCell() may write it.
    for (const std::string& id : {student.id, "'" + student.id, printableName(student.id)}) {
      exactIds_.add(id, student);
    }
    looseIds_.add(idKey(student.id), student);
    for (const std::string& id : student.otherIds) {
      otherIds_.add(idKey(id), student);
    }
    names_.add(folded(student.name), student);
    names_.add(folded(student.handin.student), student);
  }
}

Student& StudentIndex::find(const std::string& id, const std::string& name) const {
  if (id.empty()) {
    throw WrongRow("it has no id");
  }
  std::vector<Student*> found;
  // Excel opens UTF-8 as Windows-1252, and may then save that as UTF-8.
  for (const std::string& each : {id, convertEncoding(id, "UTF-8", "CP1252").value_or(id)}) {
    found = found.empty() ? exactIds_.find(composed(each)) : found;
    found = found.empty() ? looseIds_.find(idKey(each)) : found;
    found = found.empty() ? otherIds_.find(idKey(each)) : found;
  }
  if (found.empty()) {
    static const Pattern rounded(R"((?i)^\d[.,]\d+E\+\d+$)");
    throw WrongRow(fmt::format(
        "no student in the download or the gradebook has the id \"{}\"{}", id,
        rounded.foundIn(id) ? ". The spreadsheet has rounded it: format the column as text" : ""));
  }
  if (const std::vector<Student*> named = names_.find(folded(name)); !named.empty()) {
    const Student* first = found[0];
    std::erase_if(found, [&](const Student* each) { return std::ranges::count(named, each) == 0; });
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
