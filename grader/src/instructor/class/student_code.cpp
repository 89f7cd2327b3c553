#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "support/source_text.hpp"

namespace fenkit {

void keepCode(const Files& files, const Assignment& assignment, GradedStudent& student) {
  Strings names;
  bool begun = false;
  for (const StudentFile& file : assignment.files) {
    const auto found = files.find(file.name);
    if (found != files.end() && file.required) {
      begun = begun || sourceFingerprint(found->second) != sourceFingerprint(file.stub);
    }
    names.push_back(file.name);
  }
  student.isUntouched = !files.empty() && !begun;
  student.comparedFiles = comparedFilesOf(files, assignment);

  for (const auto& [name, text] : files) {
    addOnce(names, name);
  }
  size_t room = kMostCodeShown;
  for (const std::string& name : names) {
    const auto found = files.find(name);
    const StudentFile* known = assignment.file(name);
    if (found == files.end() || (known != nullptr && found->second == known->stub)) {
      continue;
    }
    const std::string& text = found->second;
    const size_t kept = characterStart(text, room);
    room -= kept;
    student.code[name] =
        text.substr(0, kept) +
        (kept < text.size() ? fmt::format("\n[The rest is in submissions/{}/.]\n", student.fileName)
                            : "");
  }
}

}  // namespace fenkit
